// Loaded beside the extension by drive-tiled. It appends a line to the file $PROBE each time that
// Tiled loads its scripts, and on F10 says what is selected.
function report(line) {
    const file = new TextFile(new Process().getEnv("PROBE"), TextFile.Append);
    file.writeLine(line);
    file.commit();
}

tiled.registerAction("Probe", () => {
    const map = tiled.activeAsset;
    const { x, y, width, height } = map.selectedArea.boundingRect;
    const names = map.selectedObjects.map((object) => object.name);
    report(`${FileInfo.fileName(map.fileName)} ${x},${y} ${width}x${height} [${names}]`);
}).shortcut = "F10";
["MapcWalls", "MapcReach", "MapcTerritories"].forEach((id, i) => {
    tiled.registerAction(`Probe${id}`, () => tiled.trigger(id)).shortcut = `Shift+F${i + 1}`;
    tiled.extendMenu("Map", [{ action: `Probe${id}` }]);
});
tiled.extendMenu("Map", [{ action: "Probe" }]);
report("loaded");
