// A photo with boxes on it. A click on a box, or a drag anywhere, reports a box in pixels of the original.
export default {
  render({ model, el }) {
    el.classList.add("objdisc-photo");
    const frame = el.appendChild(document.createElement("div"));

    function place(element, box) {
      const [left, top, width, height] = box.map((value, axis) => `${(100 * value) / model.get("shown").size[axis % 2]}%`);
      Object.assign(element.style, { left, top, width, height });
    }

    function draw() {
      const { picture, boxes = [] } = model.get("shown");
      frame.replaceChildren(...(picture ? [Object.assign(new Image(), { src: picture, alt: "", draggable: false })] : []));
      for (const { box, caption, chosen } of boxes) {
        const button = Object.assign(document.createElement("button"), { className: chosen ? "chosen" : "" });
        button.append(Object.assign(document.createElement("span"), { textContent: caption }));
        button.onclick = (event) => event.detail === 0 && model.send({ box }); // by keyboard; the pointer is handled below
        button.box = box;
        place(frame.appendChild(button), box);
      }
    }

    function point(event) {
      const area = frame.getBoundingClientRect();
      const fractions = [(event.clientX - area.left) / area.width, (event.clientY - area.top) / area.height];
      return fractions.map((value, axis) => Math.round(Math.min(Math.max(value, 0), 1) * model.get("shown").size[axis]));
    }

    frame.onpointerdown = (down) => {
      if (down.button) return;
      const start = point(down);
      const band = Object.assign(document.createElement("div"), { className: "band" });
      let dragged = null;
      frame.setPointerCapture(down.pointerId);
      frame.onpointermove = (move) => {
        if (Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) < 6) return;
        const end = point(move);
        dragged = [0, 1].map((n) => Math.min(start[n], end[n])).concat([0, 1].map((n) => Math.abs(start[n] - end[n]) || 1));
        place(frame.appendChild(band), dragged);
      };
      frame.onpointerup = () => {
        frame.onpointermove = frame.onpointerup = null;
        const box = dragged ?? down.target.closest("button")?.box;
        if (box) model.send({ box });
      };
    };
    model.on("change:shown", draw);
    draw();
  },
};
