// Runs the mapc command on the game that a file belongs to, and reads its JSON.

const TIMEOUT_MS = 120000;
const BAD_INPUT = 2;

/** mapc could not be run, or could not read the game. The message is for the user. */
export class CommandError extends Error {}

/** Where mapc may write. It lies beside the folder of extensions, which Tiled watches. */
export const scratchFolder = `${FileInfo.path(tiled.extensionsPath)}/mapc`;

/**
 * The nearest folder above a file that has a mapc.yaml, or else the file's own.
 * @param {string} file
 */
export function gameFolderOf(file) {
    const own = FileInfo.path(file);
    for (let folder = own, below = ""; folder !== below; folder = FileInfo.path((below = folder)))
        if (File.exists(`${folder}/mapc.yaml`) || File.exists(`${folder}/mapc.yml`)) return folder;
    return own;
}

/**
 * Runs `mapc COMMAND . OPTIONS` in a game's folder, and returns what it prints.
 * @param {string} folder
 * @param {string} command
 * @param {string[]} options
 */
export function runMapc(folder, command, options) {
    // Never close a Process. Tiled 1.8 does so again when it collects one, and the error that this
    // throws stops whichever script is running.
    const process = new Process();
    const program = process.getEnv("MAPC") || "mapc";
    process.workingDirectory = folder;
    process.codec = "UTF-8";
    if (!process.start(program, [command, "."].concat(options)))
        throw new CommandError(
            `Cannot run '${program}'. Install mapc and add its folder to PATH, or set the ` +
                "environment variable MAPC to the program. Then start Tiled again.",
        );
    if (!process.waitForFinished(TIMEOUT_MS)) {
        process.kill();
        throw new CommandError("mapc took over two minutes. Run it in a terminal to see why.");
    }
    if (process.exitCode >= BAD_INPUT) throw new CommandError(process.readStdErr().trim());
    return process.readStdOut();
}

/** @param {string} path */
export function openInBrowser(path) {
    const process = new Process();
    if (tiled.platform === "windows")
        process.exec("explorer", [FileInfo.toNativeSeparators(path)], false);
    else if (tiled.platform === "macos") process.exec("open", [path], false);
    // xdg-open may wait for the browser to close.
    else process.exec("sh", ["-c", 'xdg-open "$0" >/dev/null 2>&1 &', path], false);
}

/** @param {string} path */
export function readText(path) {
    const file = new TextFile(path, TextFile.ReadOnly);
    file.codec = "UTF-8";
    const text = file.readAll();
    file.close();
    return text;
}

/**
 * @param {string} path
 * @param {string} text
 */
export function writeText(path, text) {
    const file = new TextFile(path, TextFile.WriteOnly);
    file.codec = "UTF-8";
    file.write(text);
    file.commit();
}
