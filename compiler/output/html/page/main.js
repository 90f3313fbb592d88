// Starts each part of the page.
import { startInspector } from "atlas/inspector.js";
import { startKeyboard } from "atlas/keyboard.js";
import { startNavigation } from "atlas/navigate.js";
import { startOverlays } from "atlas/overlays.js";
import { startDetails } from "atlas/panel_details.js";
import { startFindings } from "atlas/panel_findings.js";
import { startLegend } from "atlas/panel_legend.js";
import { startMapList } from "atlas/panel_maps.js";
import { startProgress } from "atlas/panel_progress.js";
import { startPointer } from "atlas/pointer.js";
import { startRendering } from "atlas/render.js";
import { startTabs } from "atlas/tabs.js";
import { startWitness } from "atlas/witness.js";

startTabs();
startOverlays();
startMapList();
startDetails();
startFindings();
startProgress();
startLegend();
startWitness();
startInspector();
startNavigation();
startRendering();
startPointer();
startKeyboard();
