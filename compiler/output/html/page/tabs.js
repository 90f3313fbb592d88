// The side panel's tabs.
import { atlas } from "atlas/atlas.js";
import { byId } from "atlas/dom.js";

const TABS = ["maps", "details", "findings", ...(atlas.progress ? ["progress"] : []), "legend"];

/** @param {string} name */
export function showTab(name) {
    for (const each of TABS) {
        byId(`tab-${each}`).setAttribute("aria-selected", `${each === name}`);
        byId(`tab-${each}`).tabIndex = each === name ? 0 : -1;
        byId(`panel-${each}`).hidden = each !== name;
    }
    byId("side").classList.remove("folded");
}

export function startTabs() {
    TABS.forEach((name, i) => {
        const tab = byId(`tab-${name}`);
        tab.hidden = false;
        // On a narrow screen, the open tab folds the panel away.
        tab.addEventListener("click", () => {
            if (tab.getAttribute("aria-selected") === "true")
                byId("side").classList.toggle("folded");
            else showTab(name);
        });
        tab.addEventListener("keydown", ({ key }) => {
            if (key !== "ArrowLeft" && key !== "ArrowRight") return;
            const next = TABS[(i + (key === "ArrowLeft" ? TABS.length - 1 : 1)) % TABS.length];
            showTab(next);
            byId(`tab-${next}`).focus();
        });
    });
    showTab(TABS[0]);
    byId("side").classList.add("folded");
}
