import { stepScene } from '../../src/excalibur/index.ts';

export function playScene(scene, seconds, eachFrame = () => {}, frameRate = 60) {
  for (let frame = 0; frame < seconds * frameRate; frame++) {
    stepScene(scene, 1000 / frameRate);
    eachFrame();
  }
}
