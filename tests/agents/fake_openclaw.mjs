// Loads a plugin as OpenClaw does, calls its handlers as standard input says, and prints their answers.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { steps, config, pluginConfig, stored, isOld } = JSON.parse(readFileSync(0, "utf8"));
const handlers = {};
const warnings = [];
const api = {
  config,
  pluginConfig,
  logger: { warn: (text) => warnings.push(text) },
  runtime: { agent: { session: { getSessionEntry } } },
  on: (name, handler) => (handlers[name] = handler),
  registerAgentToolResultMiddleware: isOld ? undefined : (handler) => (handlers.tool_result = handler),
};

function getSessionEntry({ sessionKey }) {
  if (stored?.[sessionKey] === "locked") throw new Error("database is locked");
  return stored?.[sessionKey];
}

(await import(pathToFileURL(process.argv[2]))).default.register(api);
const answers = [];
for (const [name, event, ctx] of steps) answers.push((await handlers[name](event, ctx)) ?? null);
console.log(JSON.stringify({ answers, warnings }));
