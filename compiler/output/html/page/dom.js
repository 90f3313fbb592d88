// Builds elements. Text only ever enters the page as text nodes, so no name can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces an element's children, skipping those that are false or absent.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
    parent.replaceChildren();
    for (const child of children) if (child) parent.append(child);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, children = []) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    fill(made, children);
    return made;
}

/**
 * @param {string} className
 * @param {string} text
 */
export function span(className, text) {
    return element("span", { class: className }, [text]);
}

/**
 * @param {Child[][]} rows
 * @param {string} className
 */
export function list(rows, className = "rows") {
    const items = rows.map((row) => element("li", {}, row));
    return element("ul", { class: className }, items);
}

/** @param {[string, Child][]} pairs */
export function facts(pairs) {
    const row = (/** @type {[string, Child]} */ [term, value]) => [
        element("dt", {}, [term]),
        element("dd", {}, [value]),
    ];
    return element("dl", {}, pairs.flatMap(row));
}

/**
 * A heading and a list, or nothing if there are no rows.
 * @param {string} title
 * @param {Child[][]} rows
 * @param {string} [className]
 */
export function section(title, rows, className) {
    if (!rows.length) return null;
    return element("section", {}, [element("h3", {}, [title]), list(rows, className)]);
}

/**
 * Such as "1 map" or "2 maps".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} width
 * @param {number} height
 */
export function newCanvas(width, height) {
    const canvas = element("canvas", { width: String(width), height: String(height) });
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
