// A pane that holds one drawing, which can be zoomed, dragged about and saved.

import * as address from "page/address.js";
import { button, html, replace, svg } from "page/dom.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const savedProperties = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "opacity",
  "display",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
  "white-space",
];

export class Canvas {
  /**
   * @param {string} title
   * @param {import("page/dom.js").Child[]} [controls]
   */
  constructor(title, controls = []) {
    this.title = title;
    this.box = { x: 0, y: 0, width: 1, height: 1 };
    /** The scale that the reader chose, or 0. */
    this.zoom = 0;
    this.drawing = svg("svg", { role: "img", "aria-label": title });
    this.scroller = html(
      "div.scroll.canvas",
      {
        tabindex: 0,
        onpointermove: (event) => event.buttons === 1 && this.scroller.scrollBy(-event.movementX, -event.movementY),
      },
      this.drawing,
    );
    this.caption = html("div.caption");
    const zoomBy = (/** @type {number} */ factor) => this.setZoom(this.scale() * factor);
    this.element = html(
      "section.pane",
      {},
      html(
        "h2",
        {},
        html("span.title", {}, title),
        controls,
        html(
          "div.tabs",
          {},
          button("−", "Zoom out", () => zoomBy(0.8)),
          button("Fit", "Show all of it", () => this.setZoom(this.fit())),
          button("+", "Zoom in", () => zoomBy(1.25)),
          button("SVG", "Save as SVG", () => this.save()),
        ),
      ),
      this.scroller,
      this.caption,
    );
    new ResizeObserver(() => this.resize()).observe(this.scroller, { box: "border-box" });
  }

  /**
   * @param {Box} box
   * @param {SVGElement[]} shapes
   */
  show(box, shapes) {
    this.box = box;
    this.drawing.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
    replace(this.drawing, shapes);
    this.setZoom(0);
  }

  fit() {
    const scrollbar = 18;
    return Math.min(
      (this.scroller.offsetWidth - scrollbar) / this.box.width,
      (this.scroller.offsetHeight - scrollbar) / this.box.height,
    );
  }

  /** Unless the reader says otherwise, a drawing fits its pane as far as its text stays legible. */
  scale() {
    const natural = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 14;
    const fit = this.fit() / natural;
    return this.zoom || natural * (fit < 0.6 ? 0.8 : Math.min(fit, 1.6));
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.zoom = zoom;
    this.resize();
  }

  resize() {
    const scale = this.scale();
    this.drawing.setAttribute("width", String(this.box.width * scale));
    this.drawing.setAttribute("height", String(this.box.height * scale));
  }

  /** The saved copy has no style sheet, so each shape takes its looks along. */
  save() {
    const copy = /** @type {SVGElement} */ (this.drawing.cloneNode(true)),
      shapes = copy.querySelectorAll("*");
    this.drawing.querySelectorAll("*").forEach((shape, i) => {
      const style = getComputedStyle(shape);
      shapes[i].setAttribute(
        "style",
        savedProperties.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";"),
      );
    });
    copy.prepend(svg("rect", { ...this.box, fill: getComputedStyle(this.element).backgroundColor }));
    const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
    const name = [address.get("func"), this.title, address.get("step")]
      .filter(Boolean)
      .join("-")
      .toLowerCase()
      .replace(/\W+/g, "-");
    html("a", { href, download: `${name}.svg` }).click();
  }
}

/**
 * Returns the width of text in the drawings' monospaced font.
 * @param {string} text
 * @param {number} fontSize
 */
export const textWidth = (text, fontSize) => text.length * fontSize * 0.61;

/**
 * Returns the class that gives a shape or a chip one of the colours.
 * @param {number} number
 */
export const colorClass = (number) => `color${number % 16}`;

/**
 * Explains the marks of a drawing, each by a sample of a line or a box that has those classes.
 * @param {["line" | "box", string, string][]} entries
 */
export function legend(entries) {
  return entries.map(([shape, classes, text]) =>
    html(
      "span.key",
      {},
      svg(
        "svg",
        { viewBox: "0 0 26 16", "aria-hidden": "true" },
        svg(
          `g.${classes}`,
          {},
          shape === "line" ? svg("path", { d: "M1,8H25" }) : svg("rect", { x: 2, y: 2, width: 22, height: 12, rx: 6 }),
        ),
      ),
      text,
    ),
  );
}
