// node server.js PORT flatfile|memory|deltas FOLDER
// Each line of input is a JSON list of matches to create, and is answered with the line "dealt".
const readline = require("node:readline");
const { createMatch } = require("boardgame.io/internal");
const { FlatFile, Server } = require("boardgame.io/server");
const slapjack = require("./slapjack.js");

const [port, mode, dir] = process.argv.slice(2);
const game = { ...slapjack, deltaState: mode === "deltas" };
const db = mode === "flatfile" ? new FlatFile({ dir }) : undefined;
const server = Server({ games: [game], db, origins: [`http://127.0.0.1:${port}`] });

async function deal({ id, stacks, credentials }) {
  const match = createMatch({ game, numPlayers: stacks.length, setupData: stacks, unlisted: true });
  credentials.forEach((secret, seat) => {
    Object.assign(match.metadata.players[seat], { name: `Player ${seat}`, credentials: secret });
  });
  await server.db.createMatch(id, match);
}

async function main() {
  await server.run({ port: { port: Number(port), host: "127.0.0.1", backlog: 4096 } });
  // Nothing expires, and the search for what has would read every file every two minutes.
  db?.games.defaultInstance.stopExpiredKeysInterval();
  for await (const line of readline.createInterface({ input: process.stdin })) {
    for (const match of JSON.parse(line)) await deal(match);
    console.log("dealt");
  }
  process.exit();
}

main();
