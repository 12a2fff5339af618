import assert from "node:assert/strict";
import { WEARERS, WIFI_PASSWORD } from "../club.ts";
import { say } from "../host.ts";
import type { Machine } from "../machine.ts";
import type { Setting } from "../run.ts";
import { RELEASED } from "../supplies.ts";

const CONFIG = "/etc/aftermath/aftermath.yaml";

/** Runs a source's installer from a home as private as a Pi's. */
export function installer(source: string, { network = false, password = WIFI_PASSWORD, first = "" } = {}) {
  return `install -d -o nobody -m 700 /home/pi; cd /home/pi; rm -rf source; mkdir source
    cp -R /srv/${source}/{package.json,package-lock.json,dist,scripts,systemd,config,docs,firmware-protocol} source
    export LIBRARIES=/srv/${source}/node_modules
    ${first}
    sh source/scripts/install.sh ${network ? "--field-network GB" : ""} <<<'${password}'`;
}

async function refused(machine: Machine, script: string, words: RegExp) {
  const { output, status } = await machine.attempt(script);
  assert.match(output, words);
  assert.notEqual(status, 0, output);
}

export async function install({ machine, club, short }: Setting) {
  await machine.newCard("installed");
  await machine.boot("home");
  const current = () => machine.sh("echo /opt/aftermath/releases/*");
  async function assertServes() {
    const { characters } = await club.api("/api/state");
    assert.deepEqual(characters.map(({ name }) => name).sort(), Object.values(WEARERS).sort());
  }

  say("An old Node and a short Wi-Fi password are refused.");
  const oldNode =
    "mkdir /tmp/old; printf '#!/bin/sh\\necho v18.19.0' | install /dev/stdin /tmp/old/node; PATH=/tmp/old:$PATH";
  await refused(machine, installer("current", { first: oldNode }), /apt install nodejs/);
  await refused(machine, installer("current", { network: true, password: "short" }), /8 to 63/);
  await machine.sh("[ ! -e /opt/aftermath ] && ! command -v g++");

  say(`It installs ${short ? "from a tarball, with no compiler" : RELEASED}.`);
  // That release asks for a compiler, though with SQLite ready-made it never runs one.
  const compiler =
    "ln -s /bin/false /tmp/old/make; ln -s /bin/false /tmp/old/g++; rm /tmp/old/node; PATH=/tmp/old:$PATH";
  const printed = await machine.sh(
    short ? installer("current") : `${installer("released", { network: true, first: compiler })}; aftermath pair`,
  );
  club.secrets.phone = await club.pair(printed);

  say("Its command works on the service's data.");
  const roster = ["Name,Player,Hits", ...Object.values(WEARERS).map((name) => `${name},${name}'s player,1000`)];
  await machine.sh(
    `cd /home/pi; cat >roster.csv <<'END'\n${roster.join("\n")}\nEND\naftermath roster import roster.csv`,
  );
  for (const id of Object.keys(WEARERS)) club.secrets.logins[id] = await club.api("/api/helmets", { id });
  club.save();
  await refused(machine, "setpriv --reuid=nobody --regid=nogroup --clear-groups aftermath pair", /sudo aftermath pair/);
  await assertServes();
  await club.play();
  await club.score(4);
  await club.settle();

  say(`An upgrade keeps the campaign, its mission in play, the phone and the config.`);
  const first = await current();
  await machine.sh(`echo "# Ours" >>${CONFIG}; ${installer("current", { network: short })}`);
  const second = await current();
  assert(!second.includes(first), "The old version was not removed.");
  await assertServes();
  await club.score(4);
  await club.finish();
  assert.deepEqual((await club.recorded()).sort(), [...club.hits.keys()].sort());
  await club.stop();
  await machine.sh(`grep -q "# Ours" ${CONFIG}; id -nG aftermath | grep -qw dialout`);
  const tooOpen = `find /var/lib/aftermath ! -user aftermath -o -perm /077; find ${CONFIG} -perm /007
    find /etc/NetworkManager/system-connections -name 'aftermath-*' -perm /077`;
  assert.equal(await machine.sh(tooOpen), "");

  say("An upgrade that does not build leaves the old version running.");
  const noLibraries = "echo >>source/package.json; LIBRARIES=/nowhere";
  await refused(machine, installer("current", { first: noLibraries }), /has the internet[\s\S]*still in place/);
  await assertServes();

  say("An upgrade that migrates and then fails to start is undone, database and all.");
  const spoil = `sed -i '/^var MIGRATIONS = /,/^];$/ s/^];$/, (db) => db.exec("CREATE TABLE tomorrow (id)")];/' source/dist/*.js
    sed -i 's/^function reportReady.*/& process.exit(9);/' source/dist/*.js`;
  await refused(machine, installer("current", { first: spoil }), /^Restored .*-upgrade\.db[\s\S]*did not start/m);
  assert.equal(await current(), second);
  await assertServes();

  await machine.shutDown();
  await machine.newCard("first", "installed");
}

export async function removal({ machine }: Setting) {
  if (!machine.isOn) await machine.boot();
  say("Removal leaves only the data and the config.");
  await machine.sh("sh /opt/aftermath/current/scripts/uninstall.sh");
  const left = `find /etc/systemd /etc/udev /etc/NetworkManager /opt /usr/local/bin -name '*aftermath*' -prune
    grep -r referee /etc/avahi || true; ss -Hltn sport 8080`;
  assert.equal(await machine.sh(left), "");
  await machine.sh(`grep -qa Mara /var/lib/aftermath/aftermath.db; [ -s ${CONFIG} ]`);
}
