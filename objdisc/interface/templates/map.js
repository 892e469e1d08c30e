// A dot for each object, in its class's colour. A click reports the nearest dot's place.
const [WIDTH, HEIGHT] = [1120, 860];

export default {
  render({ model, el }) {
    el.classList.add("objdisc-map");
    const canvas = el.appendChild(Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }));
    const position = ([x, y]) => [40 + x * (WIDTH - 80), 40 + y * (HEIGHT - 80)];

    function draw() {
      const { dots = [], captions = [] } = model.get("shown");
      const pen = canvas.getContext("2d");
      pen.clearRect(0, 0, WIDTH, HEIGHT);
      for (const dot of dots) {
        pen.fillStyle = `hsl(${dot[2] * 137.5} 70% ${dot[2] % 2 ? 60 : 42}% / 0.8)`;
        pen.beginPath();
        pen.arc(...position(dot), dots.length > 4000 ? 3 : 6, 0, 2 * Math.PI);
        pen.fill();
      }
      Object.assign(pen, { font: "bold 22px sans-serif", textAlign: "center", lineWidth: 5, strokeStyle: "#fff", fillStyle: "#111" });
      for (const caption of captions) {
        pen.strokeText(caption[2], ...position(caption));
        pen.fillText(caption[2], ...position(caption));
      }
    }

    canvas.onclick = (event) => {
      const [x, y] = [event.offsetX, event.offsetY].map((value) => (value * WIDTH) / canvas.clientWidth);
      const gaps = (model.get("shown").dots ?? []).map(position).map((dot) => Math.hypot(dot[0] - x, dot[1] - y));
      if (gaps.length) model.send({ place: gaps.reduce((best, gap, place) => (gap < gaps[best] ? place : best), 0) });
    };
    model.on("change:shown", draw);
    draw();
  },
};
