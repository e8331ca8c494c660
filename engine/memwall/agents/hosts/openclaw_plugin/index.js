// memwall's plugin for OpenClaw. It passes each moment to `memwall hook`, and adds what that answers.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

import { isPersonal } from "./audience.js";

const PATIENCE = { "session-start": 30_000, prompt: 15_000, before: 10_000, tool: 15_000, stop: 15_000 }; // ms
const BRIEF_LASTS = 30 * 60_000; // a system prompt that changed at every turn would defeat the provider's cache
const MOST_SESSIONS = 200;
const WRITING = ["write", "edit", "apply_patch"];
const ACTING = [...WRITING, "exec"];
const TOOLS = [...ACTING, "process", "read", "memory_get"];
const REFUSAL = "The user's memwall memory is only for their own private conversations.";

const sessions = new Map(); // by session key: { personal, folder, brief, briefedAt, id, forgot, held }

export default {
  id: "memwall",
  name: "memwall",
  register(api) {
    const on = (name, handler, options) => api.on(name, guarded(api, handler), options);
    on("before_prompt_build", beforePrompt, { timeoutMs: PATIENCE["session-start"] + PATIENCE.prompt + 2_000 });
    on("before_tool_call", keepToolsPrivate);
    on("after_compaction", (_api, _event, ctx) => void (sessionOf(ctx).forgot = "compact"));
    on("before_reset", (_api, _event, ctx) => void (sessionOf(ctx).forgot = "clear"));
    on("agent_end", endTurn);
    if (api.registerAgentToolResultMiddleware) {
      api.registerAgentToolResultMiddleware(guarded(api, afterTool), { runtimes: ["openclaw", "codex"] });
    } else {
      on("after_tool_call", afterTool);
    }
  },
};

// OpenClaw drops a tool's result, or blocks its call, when a handler throws.
function guarded(api, handler) {
  return async (event, ctx) => {
    try {
      return await handler(api, event ?? {}, ctx ?? {});
    } catch (error) {
      api.logger?.warn?.(`memwall: ${error?.message}`);
    }
  };
}

async function beforePrompt(api, event, ctx) {
  const session = sessionOf(ctx);
  session.folder = ctx.workspaceDir;
  session.personal = false; // which it stays if the question cannot be answered
  session.personal = isPersonal(api, ctx);
  if (!session.personal) return void api.logger?.debug?.(`memwall: no memory for ${ctx.sessionKey}`);
  const source = session.forgot ?? (event.messages?.length === 0 ? "clear" : "");
  if (source || session.id !== ctx.sessionId || Date.now() - session.briefedAt > BRIEF_LASTS) {
    session.brief = await ask(api, "session-start", ctx, { source: source || "resume" });
    Object.assign(session, { id: ctx.sessionId, briefedAt: session.brief ? Date.now() : 0, forgot: undefined });
  }
  const isTyped = (ctx.trigger ?? "user") === "user" && [undefined, "external_user"].includes(ctx.inputProvenance?.kind);
  // The hook is called for a heartbeat too, with no words, since it is how memwall learns that a turn has begun.
  const recalled = await ask(api, "prompt", ctx, { prompt: isTyped ? (event.currentUserMessage ?? event.prompt) : "" });
  const context = joined(...session.held.splice(0), recalled);
  return { ...(session.brief && { appendSystemContext: session.brief }), ...(context && { prependContext: context }) };
}

// No hook can add context before a call without blocking it, so what bears on the act comes with its result.
async function afterTool(api, event, ctx) {
  if (!TOOLS.includes(event.toolName)) return;
  const sent = toolCall(event, event.cwd ?? sessionOf(ctx).folder);
  if (!mayHaveMemory(api, ctx)) return noteWriting(api, event, ctx, sent);
  const before = ACTING.includes(event.toolName) ? await ask(api, "before", ctx, sent) : "";
  const text = joined(before, await ask(api, "tool", ctx, sent));
  if (!text) return;
  if (ctx.runtime !== "openclaw") return void sessionOf(ctx).held.push(text); // only that runtime takes a new result
  return { result: { ...event.result, content: [...event.result.content, { type: "text", text: `\n\n${text}` }] } };
}

// A note that any conversation writes is closed out. A file tool that succeeds recalls nothing, and warms nothing.
async function noteWriting(api, event, ctx, sent) {
  if (WRITING.includes(event.toolName) && sent.hook_event_name === "PostToolUse") await ask(api, "tool", ctx, sent);
}

function keepToolsPrivate(api, event, ctx) {
  const isOurs = String(event.toolName).includes("memwall__");
  if (isOurs && !mayHaveMemory(api, ctx)) return { block: true, blockReason: REFUSAL };
}

async function endTurn(api, _event, ctx) {
  await ask(api, "stop", ctx, {});
}

// A tool's context says less than the turn's did, so the turn's answer holds.
function mayHaveMemory(api, ctx) {
  try {
    return sessionOf(ctx).personal ?? isPersonal(api, ctx);
  } catch {
    return false;
  }
}

function toolCall(event, folder) {
  const input = event.args ?? event.params ?? {};
  const { status, exitCode } = event.result?.details ?? {};
  const output = joined(...(event.result?.content ?? []).map((part) => part.text)) || event.error || "";
  const failed = Boolean(event.isError || event.error || exitCode || status === "failed" || status === "error");
  return {
    hook_event_name: failed ? "PostToolUseFailure" : "PostToolUse",
    cwd: resolve(folder ?? "", typeof input.workdir === "string" ? input.workdir : ""),
    tool_name: event.toolName === "memory_get" ? "read" : event.toolName,
    tool_input: input,
    tool_response: { output, exit_code: exitCode, interrupted: status === "running" || status === "approval-pending" },
  };
}

function sessionOf(ctx) {
  const key = `${ctx.agentId}/${ctx.sessionKey}`;
  const session = sessions.get(key) ?? { briefedAt: 0, held: [] };
  sessions.delete(key); // so that the latest used is the last to be dropped
  sessions.set(key, session);
  if (sessions.size > MOST_SESSIONS) sessions.delete(sessions.keys().next().value);
  return session;
}

function joined(...texts) {
  return texts.filter(Boolean).join("\n\n");
}

// Resolves to the context that the hook gives, or to nothing. Its own faults are in memwall's log.
function ask(api, event, ctx, sent) {
  const { program, vault, env } = JSON.parse(readFileSync(new URL("target.json", import.meta.url), "utf8"));
  const options = { env: { ...process.env, ...env }, timeout: PATIENCE[event], killSignal: "SIGKILL" };
  const input = JSON.stringify({ session_id: ctx.sessionId ?? ctx.sessionKey, cwd: sessionOf(ctx).folder, ...sent });
  return new Promise((done) => {
    const child = execFile(program, ["hook", event, "--vault", vault, "--agent", "openclaw"], options, (error, out) => {
      if (error) api.logger?.warn?.(`memwall: hook ${event} failed (${error.code ?? error.signal}). Run memwall doctor.`);
      done(error ? "" : contextIn(out));
    });
    child.stdin?.on("error", () => {});
    child.stdin?.end(input);
  });
}

function contextIn(answer) {
  try {
    return String(JSON.parse(answer).hookSpecificOutput.additionalContext ?? "");
  } catch {
    return "";
  }
}
