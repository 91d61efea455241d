import { Color, Engine } from 'excalibur';
import { KINDS } from './pieces.ts';
import { Skirmish } from './skirmish.ts';

const skirmish = new Skirmish();
const backgroundColor = Color.fromHex('#3c5a44');
const engine = new Engine({ canvasElementId: 'field', width: 992, height: 544, backgroundColor });

(['worker', 'sword', 'archer', 'tank'] as const).forEach((name, index) => {
  const kind = KINDS[name];
  const button = document.querySelector('#shop')!.appendChild(document.createElement('button'));
  button.textContent = `[${index + 1}] ${name}: ${kind.cost} gold`;
  button.onclick = () => skirmish.train(kind);
  addEventListener('keydown', ({ code }) => code === `Digit${index + 1}` && skirmish.train(kind));
  engine.on('postupdate', () => (button.disabled = !skirmish.canTrain(kind)));
});
engine.on('postupdate', () => (document.querySelector('#status')!.textContent = skirmish.status));

// For the browser's console.
Object.assign(window, { skirmish });
await engine.addScene('skirmish', skirmish).start('skirmish');
