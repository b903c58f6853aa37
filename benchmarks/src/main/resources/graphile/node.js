// Graphile Worker as a benchmark node. It answers the commands that NodeMain documents.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Logger, makeWorkerUtils, run } from "graphile-worker";

const concurrentJobs = Number(process.argv[2]);
const options = {
  logger: new Logger(() => (level, message) => level === "error" && console.error(message)),
  noHandleSignals: true,
  // The settings of its performance page.
  preset: {
    worker: {
      connectionString: process.env.DATABASE_URL,
      concurrentJobs,
      maxPoolSize: 25,
      localQueue: { size: 500 },
      completeJobBatchDelay: 0,
      failJobBatchDelay: 0,
    },
  },
};
const utils = await makeWorkerUtils(options);
await utils.migrate();

const runs = new Uint8Array(1 << 25);
let handled = 0;
let highest = 0;
let times = null;
let runner = null;

const note = (number) => times?.push(`${number}:${process.hrtime.bigint()}`);

function work({ number, millis }) {
  note(number);
  const count = () => {
    runs[number]++;
    handled++;
    highest = Math.max(highest, number);
  };
  return millis > 0 ? sleep(millis).then(count) : count();
}

const commands = {
  async start() {
    runner = await run({ ...options, taskList: { work } });
  },
  stop: () => runner.stop(),
  count: () => handled,
  record() {
    times = [];
  },
  times: () => times.join(" "),
  tally: (file) => writeFileSync(file, runs.subarray(0, highest + 1)),
  async enqueue(first, count, millis) {
    for (let done = 0; done < +count; done += 10000) {
      const job = (_, i) => ({ identifier: "work", payload: { number: +first + done + i, millis: +millis } });
      await utils.addJobs(Array.from({ length: Math.min(10000, count - done) }, job));
    }
  },
  async ping(first, count, pause) {
    for (let number = +first; number < +first + +count; number++) {
      note(number);
      await utils.addJob("work", { number, millis: 0 });
      if (pause > 0) await sleep(+pause);
    }
  },
  async late(first, count, pause) {
    for (let number = +first; number < +first + +count; number += 2) {
      await utils.withPgClient(async (client) => {
        await client.query("begin");
        await client.query("select graphile_worker.add_job('work', $1)", [{ number, millis: 0 }]);
        await utils.addJob("work", { number: number + 1, millis: 0 });
        await sleep(+pause);
        note(number);
        await client.query("commit");
      });
      await sleep(+pause);
    }
  },
};

console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...words] = line.split(" ");
  console.log((await commands[name](...words)) ?? "");
}
process.exit(0);
