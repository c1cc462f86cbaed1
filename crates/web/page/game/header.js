// The top of the screen: the hand, the blinds, and the buttons that are always there.

import { button } from "../button.js";
import { byId, h, show } from "../dom.js";
import { take } from "../sheets/asks.js";
import { openMenu } from "../sheets/menu.js";
import { ar, setAr } from "../stage/ar.js";
import { stage } from "../stage/stage.js";
import { state, watch } from "../state.js";
import { cameraNotice } from "./watch.js";

watch((screen) => {
  const { undo } = screen;
  const isIdle = undo.ask.kind === "refused";
  const facts = [screen.blinds, ...screen.facts].map((fact) => [h("span", {}, fact), " "]);
  const pot = screen.pot && [h("b.notable", {}, screen.pot), " "];
  show(byId("top"), [
    button({ label: "Menu", icon: "menu", isBare: true, keys: ["m"], act: openMenu }),
    h("div", {}, h("h1", {}, screen.round), h("p", {}, pot, facts)),
    screen.controls &&
      button({
        label: "Undo",
        icon: "undo",
        isBare: true,
        look: isIdle ? "idle" : "",
        keys: ["u"],
        act: () => take(undo),
      }),
    stage.isLit &&
      button({ label: "Camera", icon: "camera", isBare: true, picked: ar.isOn, act: () => setAr(!ar.isOn) }),
    screen.game && h("p", {}, screen.game),
  ]);
  show(
    byId("log"),
    screen.log.map((step) => h("li", {}, step)),
  );
  const unsent = state.isSending && " Your move is sent when it answers.";
  show(byId("notices"), [state.trouble && h("p.trouble", {}, state.trouble, unsent), cameraNotice()]);
});
