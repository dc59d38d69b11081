// Sharing, inviting and following links, which Discord's frame allows only through its dialogs.
import { announce, attempt } from "../dom.js";
import { host } from "../host.js";
import { t } from "../text.js";

/** @import { DiscordSDK } from "./sdk.js" */

const LONGEST_MESSAGE = 1000;

const sayRefused = () => announce(t("Discord could not open that here."));

/** @param {DiscordSDK} sdk @param {string} text */
async function share(sdk, text) {
  // The cut may fall inside an emoji, whose first half is then dropped too.
  const message = text.slice(0, LONGEST_MESSAGE).replace(/[\ud800-\udbff]$/, "");
  await sdk.commands.shareLink({ message }).catch(sayRefused);
}

/**
 * Discord refuses an invitation in a DM, or from someone who may not create one. A link works there.
 * @param {DiscordSDK} sdk
 */
export const invite = (sdk) =>
  sdk.commands.openInviteDialog().catch(() => share(sdk, t("Play Word Code with me!")));

/** @param {DiscordSDK} sdk @param {() => unknown} goHome */
export function useDiscordsDialogs(sdk, goHome) {
  host.share = (text) => share(sdk, text);
  host.follow = (link) => {
    if (link.target !== "_blank") attempt(goHome);
    else sdk.commands.openExternalLink({ url: link.href }).catch(sayRefused);
  };
}

// No link may take the frame to another address, even before the player has signed in.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link) return;
  event.preventDefault();
  host.follow?.(link);
});
