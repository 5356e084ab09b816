// The least that each game needs of a server, on Colyseus: no rules, no recognition and no log.
import { defineRoom, defineServer, getMessageBytes, Protocol, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

const [FRAME, NEW_ROUND] = [0, 1];

class Relay extends Room {
  patchRate = null; // There is no state to synchronise.
  frames = [];
  viewers = [[], [], [], []];

  onCreate({ game }) {
    this.onMessageBytes(NEW_ROUND, () => (this.frames = []));
    this.onMessageBytes(FRAME, (client, frame) => {
      if (game === "rps") return this.frames.push(frame);
      const point = getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, FRAME, undefined, frame.subarray(0, 12));
      for (const viewer of this.viewers[client.userData]) viewer.raw(point);
    });
  }

  onJoin(client, { team }) {
    client.userData = team;
    for (const [each, viewers] of this.viewers.entries()) {
      if (team === null || team === each) viewers.push(client);
    }
  }
}

const server = defineServer({
  transport: new WebSocketTransport(),
  rooms: { relay: defineRoom(Relay) },
  greet: false,
});
await server.listen(Number(process.argv[2]), "127.0.0.1");
console.log("ready");
