"""Drives a car by its LIDARs, with the standard library only.

    npx echelon serve meadow --laps 1 --lockstep
    python3 examples/clients/client.py [PORT]
"""

import json
import math
import socket
import sys


def drive(sensors):
    """Steers towards open road, at a speed that it could lose in the distance it can see."""
    rays = [
        (angle, distance)
        for lidar in sensors["lidars"].values()
        for angle, distance in zip(lidar["angles"], lidar["ranges"])
        if abs(angle) < math.pi / 2
    ]
    weights = [min(distance, 40) ** 2 for _, distance in rays]
    bearing = sum(angle * weight for (angle, _), weight in zip(rays, weights)) / (sum(weights) or 1)
    ahead = min(distance for angle, distance in rays if abs(angle) < 0.1)
    surplus = sensors["speed"] - math.sqrt(20 + 5 * ahead)
    return {
        "tick": sensors["tick"],
        "throttle": max(0, min(1, -surplus / 2)),
        "brake": max(0, min(1, surplus / 2)),
        "wheel": 8000 * bearing / (8 + max(0, sensors["speed"])),
    }


def main():
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 3001
    server = ("127.0.0.1", port)
    link = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    link.settimeout(1)
    message = {"type": "join"}
    laps = 0
    while True:
        link.sendto(json.dumps(message).encode(), server)
        try:
            reply = json.loads(link.recv(65536))
        except (socket.timeout, ConnectionError):
            # Joining again is harmless, and makes the server repeat its last reading.
            message = {"type": "join"}
            continue
        if reply["type"] == "end":
            return
        if len(reply["laps"]) > laps:
            laps = len(reply["laps"])
            print(f"lap {laps}: {reply['laps'][-1]:.3f} s")
        message = drive(reply)


if __name__ == "__main__":
    main()
