// A whole driver. Race it against ours:
//   npx echelon race meadow --driver examples/drivers/centre-line.ts,flags
import type { Driver } from 'echelon-sandbox';

const driver: Driver = {
  drive({ car, track, handling }) {
    const limits = handling.limits[car.surface];

    // Take the arc through a point on the centre line, further ahead the faster the car goes.
    const sight = 1.5 * car.spec.length + 0.3 * handling.tempo * car.speed;
    const aim = track.pointAt(car.place.distance + sight);
    const toRight = (aim.y - car.y) * car.forwardX - (aim.x - car.x) * car.forwardY;
    const curvature = (2 * toRight) / (sight * sight);

    // Go no faster than lets the car slow down for every flag.
    let speed = limits.topSpeed;
    for (const flag of track.flags) {
      const room = Math.max(0, track.wrap(flag.distance - car.place.distance + sight) - 2 * sight);
      const atFlagSquared = (0.6 * limits.cornering(car.speed / 2)) / Math.abs(flag.curvature);
      speed = Math.min(speed, Math.sqrt(atFlagSquared + limits.braking(car.speed / 2) * room));
    }
    return handling.controls(car, curvature, (4 * (speed - car.speed)) / handling.tempo);
  },
};

export default driver;
