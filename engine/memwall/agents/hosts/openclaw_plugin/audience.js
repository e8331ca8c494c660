// Whether a conversation is the user's own. One whose kind is not known here is not.

const PRIVATE = /^(?:global|(?:dashboard|explicit):.+|tui-[^:]+|(?:[^:]+:){0,2}(?:direct|dm):.+)$/;
const SHARED = /(?:^|:)(?:group|channel|room|cron|subagent|hook|acp)(?::|$)|(?:^|:)incognito-|@g\.us/;
const OWN_SURFACES = ["webchat", "tui", "cli"];

export function isPersonal(api, ctx) {
  const key = String(ctx.sessionKey ?? "").toLowerCase();
  if (key && (api.pluginConfig?.alsoIn ?? []).some((pattern) => matches(pattern.toLowerCase(), key))) return true;
  const name = key.replace(/^agent:[^:]+:/, "").replace(/:thread:[^:]+$/, "");
  const isMain = ["main", api.config?.session?.mainKey?.toLowerCase()].includes(name);
  if (ctx.trigger === "cron" || SHARED.test(name) || !(isMain || PRIVATE.test(name))) return false;
  if ((isMain || name === "global") && groupsJoinMain(api.config) && !isFromOwnSurface(ctx)) return false;
  const stored = api.runtime?.agent?.session?.getSessionEntry?.({ agentId: ctx.agentId, sessionKey: ctx.sessionKey });
  return (stored?.chatType ?? "direct") === "direct";
}

function matches(pattern, key) {
  return pattern.endsWith("*") ? key.startsWith(pattern.slice(0, -1)) : key === pattern;
}

// Then the session's key no longer tells a group's message from a direct one.
function groupsJoinMain(config) {
  const sessions = [config?.session, ...(config?.bindings ?? []).map((binding) => binding.session)];
  return sessions.some((session) => session?.groupScope === "main" || session?.scope === "global");
}

function isFromOwnSurface(ctx) {
  return ctx.trigger === "user" && OWN_SURFACES.includes(ctx.channel ?? ctx.messageProvider ?? "cli");
}
