import createGraph, { type Link } from 'ngraph.graph';
import { type Cells, NONE } from './cells.ts';
import { cellOfDoor } from './crossings.ts';

/**
 * What the search follows: a node for each cell, and a link for each choke, whose data is its door in the first of
 * the two cells. A cell is linked when a search first enters it, because on a thicket the whole graph is a fifth of the build's time and memory.
 */
export class CellGraph {
  readonly exits = new Int32Array(3);
  /** A node's data says whether it has all its links. The ways round both sides of an island may join the same two cells. */
  private readonly graph = createGraph<boolean, number>({ multigraph: true });

  constructor(private readonly cells: Cells) {}

  /** Fills `exits` with the other doors of a door's cell, and says how many there are. */
  findExits(entry: number): number {
    const { exits, cells } = this;
    const cell = cellOfDoor(entry);
    const node = this.graph.getNode(cell);
    let count = 0;
    for (const { fromId, data } of node?.data ? node.links! : this.link(cell)) {
      exits[count] = fromId === cell ? data : cells.facing(data);
      count += +(exits[count] !== entry);
    }
    // The order of the links depends on the searches before, and ties must fall the same way whatever those were.
    const first = Math.min(exits[0], exits[count >> 1]);
    exits[1] = Math.max(exits[0], exits[1]);
    exits[0] = first;
    return count;
  }

  private link(cell: number): Set<Link<number>> {
    const { graph, cells } = this;
    for (let door = 3 * cell; door < 3 * cell + 3; door++) {
      if (cells.doorChokes[door] === NONE) continue;
      const beyond = cellOfDoor(cells.facing(door));
      if (!graph.getNode(beyond)?.data) graph.addLink(cell, beyond, door);
    }
    return graph.addNode(cell, true).links!;
  }
}
