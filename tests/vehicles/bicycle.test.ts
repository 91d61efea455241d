import { describe, expect, test } from 'vitest';
import { carLimits, carSpec, createVehicle, stepVehicle } from '../../src/index.ts';
import { motorTorque } from '../../src/vehicles/bicycle/motor.ts';
import { createRandom, nextFloat } from '../../src/math/random.ts';

const G = 9.81;
const NO_AIDS = { tractionControl: false, antiLock: false, stabilityControl: false };
const NO_LOSSES = { dragArea: 0, rollingResistance: 0 };

const newCar = (speed = 0, changes = {}, scale = 1) =>
  Object.assign(createVehicle(carSpec('bicycle', changes, scale)), { vx: speed, speed });

describe('the whole car against the CommonRoad single-track model', () => {
  const [front, rear, height] = [0.3048 * 3.793293, 0.3048 * 4.667707, 0.3048 * 2.01355];
  const [mass, inertia] = [(4.4482216152605 / 0.3048) * 74.91452, 4.4482216152605 * 0.3048 * 1321.416];
  const [stiffness, wheelbase, lock, most] = [21.92, front + rear, Math.PI / 5, 10];
  const spec = carSpec('bicycle', {
    ...NO_AIDS,
    ...NO_LOSSES,
    mass,
    yawInertia: inertia,
    wheelbase,
    rearWeight: front / wheelbase,
    gravityHeight: height,
    gripAlong: 1.0489,
    gripAcross: 1.0489,
    frontStiffness: stiffness,
    rearStiffness: stiffness,
    // Each pedal gives `most` m/s² at any speed.
    peakTorque: most * mass * 0.34,
    topTorque: most * mass * 0.34,
    brakeTorque: most * mass * 0.34,
  });
  const controlsFor = (angle, acceleration) => ({
    steer: angle / lock,
    throttle: acceleration / most,
    brake: -acceleration / most,
  });

  /** The rates at the published state, with its three small angles multiplied by `size` and divided out again. */
  function rates(size) {
    const [steer, yawRate, slip] = [0.0197545249, 0.0529001057, 0.0033012171].map((angle) => size * angle);
    const [speed, acceleration, dt] = [15.7216236334, 5.3536773276, 1e-5];
    const car = Object.assign(createVehicle(spec), {
      vx: speed * Math.cos(slip),
      vy: speed * Math.sin(slip),
      yawRate,
      gLong: acceleration,
    });
    Object.assign(car.controls, controlsFor(steer, acceleration));
    stepVehicle(car, dt);
    // Our tyres push along the body, which straightens a slide. CommonRoad pushes along the velocity.
    const straightening = (acceleration * slip) / speed;
    return {
      speed: (Math.hypot(car.vx, car.vy) - speed) / dt,
      yaw: (car.yawRate - yawRate) / dt / size,
      slip: ((car.slipAngle - slip) / dt + straightening) / size,
    };
  }

  test.each([
    ['small angles, which it assumes', 1e-3, 1e-4],
    ['the published angles, where our tyres have begun to level off', 1, 5e-3],
  ])('the published rates hold at %s', (_, size, tolerance) => {
    const found = rates(size);
    expect(Math.abs(found.speed / 5.3536773276 - 1)).toBeLessThan(tolerance);
    expect(Math.abs(found.yaw - 0.6435589398)).toBeLessThan(tolerance);
    expect(Math.abs(found.slip - 0.0313297972)).toBeLessThan(tolerance);
  });

  test.each([3, 0, -2])('a slalom at %i m/s² follows the same path', (acceleration) => {
    const dt = 1e-3;
    const car = Object.assign(createVehicle(spec), { vx: 15 });
    const frontGrip = (stiffness * mass * (G * rear - acceleration * height)) / wheelbase;
    const rearGrip = (stiffness * mass * (G * front + acceleration * height)) / wheelbase;
    let [x, y, speed, heading, yawRate, slip, worst] = [0, 0, 15, 0, 0, 0, 0];
    for (let time = 0; time < 4; time += dt) {
      const angle = 0.015 * Math.sin(Math.PI * time);
      const frontForce = frontGrip * (angle - slip - (front * yawRate) / speed);
      const rearForce = rearGrip * ((rear * yawRate) / speed - slip);
      slip += ((frontForce + rearForce) / mass / speed - yawRate) * dt;
      yawRate += ((front * frontForce - rear * rearForce) / inertia) * dt;
      speed += acceleration * dt;
      x += speed * Math.cos(heading + slip) * dt;
      y += speed * Math.sin(heading + slip) * dt;
      heading += yawRate * dt;
      Object.assign(car.controls, controlsFor(angle, acceleration));
      stepVehicle(car, dt);
      worst = Math.max(worst, Math.abs(car.y - y));
    }
    expect(worst / y).toBeLessThan(0.01);
    expect(y).toBeGreaterThan(1);
    expect(car.x / x).toBeCloseTo(1, 2);
  });
});

describe.each([50, 60])('at %i Hz', (rate) => {
  function drive(car, controls, seconds, watch = () => {}) {
    for (let tick = 0; tick < seconds * rate; tick++) {
      Object.assign(car.controls, typeof controls === 'function' ? controls(car, tick) : controls);
      stepVehicle(car, 1 / rate);
      watch(car);
    }
    return car;
  }
  const holding = (speed, steer) => (car) => ({ steer, throttle: 0.5 * (speed - car.speed) });

  test.each([8, 20, 45])('steady cornering at %i m/s follows the understeer formula', (speed) => {
    const understeer = (1 / 12.3 - 1 / 14.6) / G;
    const curvature = 2 / speed ** 2;
    const wheel = ((curvature * (2.67 + understeer * speed ** 2) * 180) / Math.PI) * 20;
    const car = drive(newCar(speed, NO_LOSSES), holding(speed, wheel / 720), 8);
    expect(car.yawRate / car.speed / curvature).toBeCloseTo(1, 2);
    expect(car.gLat).toBeCloseTo(2, 1);
    expect(car.slipAngle).toBeCloseTo(1.068 * curvature - 2 / (14.6 * G), 3);
  });

  test('braking distance follows from the torque, and with locked wheels from the friction', () => {
    const gentle = drive(newCar(40, NO_LOSSES), { brake: 0.5 }, 1);
    expect(gentle.front.forceAlong).toBeCloseTo(gentle.rear.forceAlong, 6);
    expect(gentle.front.load).toBeCloseTo(0.4 * 1400 * G - (1400 * gentle.gLong * 0.35) / 2.67, 6);
    const deceleration = (0.5 * 7500) / 0.34 / 1400;
    expect(drive(gentle, {}, 6).x / (40 ** 2 / 2 / deceleration)).toBeCloseTo(1, 1.7);

    const locked = drive(newCar(40, { ...NO_LOSSES, ...NO_AIDS, brakeTorque: 30_000 }), { brake: 1 }, 0.5);
    expect([locked.front.wheelSpeed, locked.rear.wheelSpeed].map(Math.abs)).toEqual([
      expect.closeTo(0, 9),
      expect.closeTo(0, 9),
    ]);
    expect(drive(locked, {}, 6).x / (40 ** 2 / 2 / (1.5 * G))).toBeCloseTo(1, 1.7);
  });

  test('top speed is where the motor equals drag and rolling resistance', () => {
    const changes = { peakTorque: 1000, topTorque: 1000 };
    const theory = Math.sqrt((1000 / 0.34 - 0.012 * 1400 * G) / (0.5 * 1.225 * 0.68));
    expect(drive(newCar(0, changes), { throttle: 1 }, 300).speed).toBeCloseTo(theory, 2);
    expect(carLimits(carSpec('bicycle', changes)).topSpeed).toBeCloseTo(theory, 6);
    expect(drive(newCar(), { throttle: 1 }, 40).speed).toBeCloseTo(carLimits(carSpec('bicycle')).topSpeed, 2);
  });

  test('traction control stops wheelspin, and without it the tail comes round', () => {
    expect(drive(newCar(), { throttle: 1 }, 1).rear.spin).toBe(0);
    expect(drive(newCar(0, NO_AIDS), { throttle: 1 }, 1).rear.slipRatio).toBeGreaterThan(1);
    const slipIn = (changes) =>
      Math.abs(drive(newCar(15, changes), { throttle: 1, steer: 0.15 }, 1.5).slipAngle);
    expect(slipIn({})).toBeLessThan(0.15);
    expect(slipIn(NO_AIDS)).toBeGreaterThan(0.5);
  });

  test.each([1, 0.1])('at scale %f a jolt dies away at every speed, forward and back', (scale) => {
    for (const share of [-0.1, -0.01, 0.005, 0.03, 0.2, 0.6, 1]) {
      const speed = share * 93 * Math.sqrt(scale);
      const car = Object.assign(newCar(speed, { ...NO_AIDS, ...NO_LOSSES }, scale), { yawRate: 0.1 });
      expect(Math.abs(drive(car, {}, 5).yawRate)).toBeLessThan(1e-3);
    }
  });

  test('stability control keeps it straight under braking at speed', () => {
    const strayed = (changes) =>
      Math.abs(drive(Object.assign(newCar(80, changes), { yawRate: 0.02 }), { brake: 1 }, 2).y);
    expect(strayed({})).toBeLessThan(0.6);
    expect(strayed({ stabilityControl: false })).toBeGreaterThan(3);
  });

  test('no steer or pedal spins it while the aids are on', () => {
    for (const speed of [20, 50, 90]) {
      for (const steer of [0.03, 0.2, 1]) {
        for (const pedals of [{}, { brake: 0.6 }, { brake: 1 }, { throttle: 1 }]) {
          let worst = 0;
          drive(
            newCar(speed),
            { steer, ...pedals },
            4,
            (car) => (worst = Math.max(worst, Math.abs(car.slipAngle))),
          );
          expect(worst).toBeLessThan(0.45);
        }
      }
    }
  });

  test.each([1.4, -1.4])('full lock at %f m/s turns as the geometry says', (speed) => {
    const controls = (car) => ({ steer: 1, reverse: speed < 0, throttle: 0.3 * (1.4 - Math.abs(car.speed)) });
    const car = drive(newCar(), controls, 6);
    expect(car.yawRate / ((car.speed * Math.tan(Math.PI / 5)) / 2.67)).toBeCloseTo(1, 1);
  });

  test('it brakes to rest at full lock and stays there', () => {
    const car = drive(newCar(20), { brake: 1, steer: 1 }, 5);
    const { x, y, heading } = car;
    expect(drive(car, { brake: 0 }, 2)).toMatchObject({ x, y, heading, vx: 0, vy: 0, yawRate: 0 });
  });

  test('tyre forces stay inside the friction ellipse under any controls', () => {
    const random = createRandom(rate);
    const jerky = (_, tick) =>
      tick % 20
        ? {}
        : { throttle: nextFloat(random), brake: 3 * nextFloat(random) - 2, steer: 2 * nextFloat(random) - 1 };
    let most = 0;
    for (const aids of [{}, NO_AIDS]) {
      drive(newCar(40, { ...aids, gripAcross: 1.2 }), jerky, 60, ({ front, rear }) => {
        for (const axle of [front, rear])
          most = Math.max(most, Math.hypot(axle.forceAlong / 1.5, axle.forceAcross / 1.2) / axle.load);
      });
    }
    expect(most).toBeCloseTo(1, 9);
  });
});

test('the motor holds its peak torque to 800 rpm and falls to 2,204 Nm at 2,600', () => {
  const at = (rpm) => motorTorque(carSpec('bicycle'), (rpm * Math.PI) / 30, false);
  expect([0, 800, 1700, 2600, 2700].map((rpm) => Math.round(at(rpm)))).toEqual([6000, 6000, 4102, 2204, 0]);
});

test('bad constants and time steps are refused, and bad controls count as none', () => {
  expect(() => carSpec('bicycle', { mass: -1 })).toThrow(/spec.mass: must be at least/);
  expect(() => carSpec('bicycle', { mass: NaN })).toThrow(/spec.mass/);
  expect(() => carSpec('bicycle', { alignment: 1 })).toThrow(/bicycle model has no such constant/);
  const car = newCar(10);
  for (const dt of [0, -1, NaN, Infinity]) expect(() => stepVehicle(car, dt)).toThrow(/time step/);
  Object.assign(car.controls, { throttle: NaN, steer: NaN, brake: -Infinity });
  stepVehicle(car, 0.02);
  expect(car.x).toBeCloseTo(0.2, 3);
});
