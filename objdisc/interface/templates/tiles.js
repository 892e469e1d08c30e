// A page of pictures with captions. A click reports the picture's place.
export default {
  render({ model, el }) {
    el.classList.add("objdisc-tiles");
    function draw() {
      el.replaceChildren(
        ...model.get("tiles").map(({ picture, caption, title }, place) => {
          const button = Object.assign(document.createElement("button"), { title });
          button.append(Object.assign(new Image(), { src: picture, alt: title }));
          button.append(Object.assign(document.createElement("span"), { textContent: caption }));
          button.onclick = () => {
            for (const other of el.children) other.ariaPressed = other === button;
            model.send({ place });
          };
          return button;
        }),
      );
    }
    model.on("change:tiles", draw);
    draw();
  },
};
