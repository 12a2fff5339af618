import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NEGLIGIBLE_MS } from "../../src/devices/mqtt/backlog.ts";
import { outlast } from "../support/time.ts";
import { mosquittoClub } from "./mosquitto-club.ts";

const late = (...guns: number[]) => guns.map((gun) => `${gun} time-unknown`);
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
/** Longer than a hit may wait and still be timed by its arrival. */
const stall = () => outlast(NEGLIGIBLE_MS);

test("a hit that was stored but never acknowledged counts once after a kill, and the same shot again counts", async () => {
  const { daemon, link, board, start, hits, untilUp } = await mosquittoClub();
  const helmet = await board();
  await start();
  link.loseRequests();
  await helmet.shoot(7, 7);
  await expect.poll(hits).toEqual(["7", "7"]);
  await daemon.kill();
  link.mend();
  await daemon.start();
  await untilUp();
  await helmet.shoot(7, 8);
  await expect.poll(hits).toEqual(["7", "7", "7", "8"]);
  expect((await daemon.state()).troubles).toEqual([]);
});

test("a long queue outlasts the daemon and a kill of Mosquitto, and is held; the next hit counts at once", async () => {
  const { daemon, first, board, start, hits, untilUp } = await mosquittoClub();
  await start();
  await daemon.stop();
  await (await board()).shoot(...upTo(70));
  await first.kill();
  await first.start();
  const helmet = await board();
  await helmet.shoot(71);
  await daemon.start();
  await untilUp();
  await helmet.shoot(72);
  await expect.poll(hits).toEqual([...late(...upTo(71)), "72"]);
  expect((await daemon.character("Tas")).hitsTaken).toBe(1);
});

test("what Mosquitto sends again from an old snapshot is held or known, and a new hit under an old id counts", async () => {
  const { daemon, first, out, board, start, hits, untilUp } = await mosquittoClub();
  const [queue, snapshot] = [join(out, "queue", "mosquitto.db"), join(out, "snapshot")];
  await start();
  await daemon.stop();
  const before = await board();
  await before.shoot(1);
  copyFileSync(queue, snapshot);
  await daemon.start();
  await untilUp();
  await before.shoot(2);
  await expect.poll(hits).toEqual([...late(1), "2"]);

  await daemon.kill();
  await first.kill();
  copyFileSync(snapshot, queue);
  await first.start();
  await daemon.start();
  await untilUp();
  await (await board()).shoot(2);
  await expect.poll(hits).toEqual([...late(1), "2", "1 may-repeat", "2"]);
});

test("the doctor neither takes a running daemon's place nor empties a stopped one's queue", async () => {
  const { daemon, first, board, start, hits } = await mosquittoClub();
  await start();
  await daemon.cli("doctor");
  expect(first.log().match(/connected .* as aftermath-referee/g)).toHaveLength(1);
  await daemon.stop();
  await (await board()).shoot(1, 2);
  expect((await daemon.cli("doctor")).stdout).toContain("takes the login");
  await daemon.start();
  await expect.poll(hits).toEqual(late(1, 2));
});

const withLimit = (folder: string) => appendFileSync(join(folder, "mosquitto.conf"), "max_inflight_messages 20\n");

test.each([
  ["every hit counts at its true time", undefined, upTo(25).map(String)],
  ["those that a broker kept back are held", withLimit, [...upTo(20).map(String), ...late(21, 22, 23, 24, 25)]],
])("on a full disk %s", async (_, rewrite, expected) => {
  const { daemon, board, start, hits } = await mosquittoClub({ rewrite });
  const helmet = await board();
  await start();
  const limitFilesTo = (bytes) => execFileSync("prlimit", ["--pid", `${daemon.pid()}`, `--fsize=${bytes}:`]);
  limitFilesTo(statSync(join(daemon.data, "aftermath.db-wal")).size);
  await helmet.shoot(...upTo(25));
  await stall();
  limitFilesTo("unlimited");
  await expect.poll(hits).toEqual(expected);
});

test("a hit that waited for a daemon that stood still, on an unbroken connection, is held", async () => {
  const { daemon, board, start, hits } = await mosquittoClub();
  const helmet = await board();
  await start();
  process.kill(daemon.pid(), "SIGSTOP");
  await helmet.shoot(1);
  await stall();
  process.kill(daemon.pid(), "SIGCONT");
  await expect.poll(hits).toEqual(late(1));
});

/** Shoots with gun 99 until a hit counts, since nothing else shows that a path has caught up. */
const untilCaughtUp = ({ daemon, hits }, helmet) =>
  expect
    .poll(async () => {
      const count = hits().length;
      await helmet.shoot(99);
      await expect.poll(() => hits().length).toBe(count + 1);
      return (await daemon.character("Tas")).hitsTaken;
    })
    .toBeGreaterThan(0);

const withoutGun99 = (hits: string[]) => hits.filter((hit) => !hit.startsWith("99"));

async function bridged() {
  const club = await mosquittoClub();
  const second = await club.secondField();
  const helmet = await club.board(second.url);
  await expect.poll(club.isSilent).toBe(false);
  const untilProbed = (board = helmet) => untilCaughtUp(club, board);
  return { ...club, second, helmet, untilProbed, hits: () => withoutGun99(club.hits()) };
}

test("through a healthy bridge every hit counts at once, and behind a stalled one it is held", async () => {
  const { bridge, helmet, start, hits, untilProbed } = await bridged();
  await start();
  await untilProbed();
  await stall();
  await helmet.shoot(...upTo(30));
  await expect.poll(hits).toEqual(upTo(30).map(String));

  bridge.hold();
  await helmet.shoot(31);
  await stall();
  bridge.release();
  await expect.poll(() => hits().slice(30)).toEqual(late(31));
});

test("a volley crosses the bridge whole and in order, also when the link breaks under it", async () => {
  const { bridge, helmet, start, hits, untilProbed } = await bridged();
  const guns = () => hits().map((hit) => Number.parseInt(hit, 10));
  await start();
  await untilProbed();
  await helmet.shoot(...upTo(90));
  await expect.poll(guns).toEqual(upTo(90));
  await helmet.shoot(...upTo(90));
  bridge.hangUp();
  await expect.poll(guns).toEqual([...upTo(90), ...upTo(90)]);
});

test("test shots that waited behind a broken bridge, and a kill of their broker, are held once play has started", async () => {
  const { daemon, bridge, second, board, helmet, start, hits, isSilent, untilProbed } = await bridged();
  bridge.hangUp();
  bridge.loseAll();
  await expect.poll(isSilent).toBe(true);
  await helmet.shoot(...upTo(30));
  await second.kill();
  await start();
  bridge.mend();
  await second.start();
  await expect.poll(hits).toEqual(late(...upTo(30)));
  expect((await daemon.character("Tas")).hitsTaken).toBe(0);

  const again = await board(second.url);
  await untilProbed(again);
  await again.shoot(31);
  await expect.poll(() => hits().slice(30)).toEqual(["31"]);
});

/** Turns the written files into those of version 0.1.0. */
function asReleased(folder: string) {
  const edit = (name: string, change: (text: string) => string) =>
    writeFileSync(join(folder, name), change(readFileSync(join(folder, name), "utf8")));
  const newer =
    /^.*(probe|end-of-queue|second-field\/|LWT|_ping|lzrtag\/\+\/status|autosave|persistence_|max_inflight).*\n/gm;
  const forgetful = (text: string) => text.replace(newer, "").replace("persistence true", "persistence false");
  edit("acl", (text) => text.replace(newer, ""));
  edit("mosquitto.conf", forgetful);
  edit("second-field.conf", (text) =>
    forgetful(
      text
        .replace(/\n# The referee's probes[\s\S]*/, "")
        .replaceAll(' "" aftermath/second-field/', "")
        .replace(/^notification_topic.*/m, "notifications false"),
    ),
  );
}

test("where the daemon may not write to itself, pings find the end of a long queue", async () => {
  const { daemon, board, start, hits } = await mosquittoClub({ rewrite: asReleased });
  const helmet = await board();
  await start();
  await daemon.kill();
  await helmet.shoot(...upTo(70));
  await daemon.start();
  await expect.poll(hits).toEqual(late(...upTo(70)));
  await untilCaughtUp({ daemon, hits }, helmet);
  await stall();
  await helmet.shoot(71);
  await expect.poll(() => withoutGun99(hits()).slice(70)).toEqual(["71"]);
});

test("on an older version's files hits count or are held as before, and the screens ask for new files", async () => {
  const { daemon, first, board, secondField, start, hits, untilUp } = await mosquittoClub({ rewrite: asReleased });
  expect((await daemon.state()).troubles).toMatchObject([{ text: expect.stringContaining("`aftermath mosquitto`") }]);
  await start();
  await (await board()).shoot(1);
  await expect.poll(hits).toEqual(["1"]);

  // The new session's first hit has the same packet id and payload as the old one's.
  await daemon.kill();
  await first.stop();
  await first.start();
  await daemon.start();
  await untilUp();
  await daemon.kill();
  await (await board()).shoot(1);
  await daemon.start();
  await expect.poll(hits).toEqual(["1", ...late(1)]);

  await (await board((await secondField()).url)).shoot(2);
  await expect.poll(hits).toEqual(["1", ...late(1), "2"]);
});
