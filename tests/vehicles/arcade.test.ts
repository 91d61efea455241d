import { expect, test } from 'vitest';
import { carLimits, carSpec, createVehicle, spriteFor, stepVehicle } from '../../src/index.ts';
import { createRandom, nextFloat } from '../../src/math/random.ts';

function drive(car, controls, seconds, rate = 60) {
  Object.assign(car.controls, controls);
  for (let tick = 0; tick < seconds * rate; tick++) stepVehicle(car, 1 / rate);
  return car;
}
const newCar = (changes) => createVehicle(carSpec('arcade', changes));

test('it follows the five-step recurrence, in pixels and ticks, at the classic constants', () => {
  const car = newCar({ turnRate: 0.05 * 60, acceleration: 0.02 * 3600, alignment: 0.02 * 60, length: 0.01 });
  const model = { x: 0, y: 0, vx: 0, vy: 0, angle: 0 };
  const random = createRandom(5);
  let input;
  for (let tick = 0; tick < 3000; tick++) {
    if (tick % 25 === 0) {
      const pedal = tick === 0 ? 0 : nextFloat(random);
      const steer = Math.floor(3 * nextFloat(random)) - 1;
      input = { steer, throttle: Number(pedal < 0.7), brake: Number(pedal > 0.85) };
      car.surface = nextFloat(random) < 0.3 ? 'dirt' : 'asphalt';
    }
    model.angle += 0.05 * input.steer;
    const friction = input.brake ? 0.94 : car.surface === 'dirt' ? 0.95 : 0.98;
    const vx = (model.vx + 0.02 * input.throttle * Math.cos(model.angle)) * friction;
    const vy = (model.vy + 0.02 * input.throttle * Math.sin(model.angle)) * friction;
    const course = Math.atan2(vy, vx);
    const gap = Math.atan2(Math.sin(model.angle - course), Math.cos(model.angle - course));
    const aligned = course + Math.max(-0.02, Math.min(0.02, gap));
    model.vx = Math.hypot(vx, vy) * Math.cos(aligned);
    model.vy = Math.hypot(vx, vy) * Math.sin(aligned);
    model.x += model.vx;
    model.y += model.vy;

    Object.assign(car.controls, input);
    stepVehicle(car, 1 / 60);
    expect(Math.hypot(car.x - model.x, car.y - model.y)).toBeLessThan(1e-8);
  }
  expect(Math.hypot(car.x, car.y)).toBeGreaterThan(20);
});

test.each([50, 60, 240])('the default top speed is 40 m/s at %i Hz', (rate) => {
  expect(drive(newCar(), { throttle: 1 }, 15, rate).speed).toBeCloseTo(40, 4);
  expect(carLimits(carSpec('arcade')).topSpeed).toBeCloseTo(40, 9);
});

test('dirt lowers the top speed, and the cap holds it on ice', () => {
  const onDirt = Object.assign(newCar(), { surface: 'dirt' });
  expect(drive(onDirt, { throttle: 1 }, 10).speed).toBeCloseTo((40 * (0.95 / 0.05)) / (0.98 / 0.02), 6);
  const onIce = (speedCap) => Object.assign(newCar({ iceGrip: 1, speedCap }), { surface: 'ice' });
  expect(drive(onIce(0), { throttle: 1 }, 10).speed).toBeGreaterThan(100);
  expect(drive(onIce(30), { throttle: 1 }, 10).speed).toBeCloseTo(30, 9);
});

test('it drifts in a turn, then runs straight without shivering', () => {
  const car = drive(drive(newCar(), { throttle: 1 }, 3), { steer: 1 }, 0.5);
  expect(car.slipAngle).toBeLessThan(-0.4);
  expect(car.skid).toBeGreaterThan(0.5);
  drive(car, { steer: 0 }, 2);
  for (let tick = 0; tick < 10; tick++) expect(drive(car, {}, 1 / 60).slipAngle).toBeCloseTo(0, 12);
});

test('it brakes to a full stop, and backs up in a straight line', () => {
  const car = drive(drive(newCar(), { throttle: 1 }, 3), { throttle: 0, brake: 1 }, 2.5);
  expect([car.vx, car.vy]).toEqual([0, 0]);
  drive(car, { throttle: 1, brake: 0, reverse: true }, 10);
  expect(car.speed).toBeCloseTo(-12, 3);
  expect(car.y).toBeCloseTo(0, 9);
});

test('each of the 16 sprites is centred on its direction', () => {
  const slice = Math.PI / 8;
  for (let direction = 0; direction < 16; direction++) {
    const wanted = { direction, frame: direction % 4, quarterTurns: Math.floor(direction / 4) };
    for (const off of [-0.49, 0.49, -16, 32]) expect(spriteFor((direction + off) * slice)).toEqual(wanted);
  }
});
