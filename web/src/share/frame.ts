/** Inside an iframe: tell the page outside how tall the figure is. optim.js listens there. */

export function reportHeight(content: Element): void {
  new ResizeObserver(() => {
    // In full screen the figure is out of the flow, and the frame must keep its place.
    if (content.querySelector("[presenting]")) return;
    parent.postMessage({ optimHeight: Math.ceil(content.getBoundingClientRect().height) }, "*");
  }).observe(content);
}
