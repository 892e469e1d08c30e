"use strict";
const { images, groups, empty } = JSON.parse(document.getElementById("data").textContent);
const main = document.getElementById("groups");
const viewer = document.getElementById("viewer");
const PAGE = 200; // tiles that "Show all" and "Show more" add at a time
let columns = 0;
let current = null;

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const source = (image) => `${main.dataset.previews}/${image.key}.jpg`;
const percent = (fraction) => `${100 * fraction}%`;

for (const image of images) image.objects = [];
for (const group of groups) {
  group.objects.forEach((object, place) => {
    Object.assign(object, { group, place });
    images[object.image].objects.push(object);
  });
}

// Three rows stand apart from the classes. The unusual are the last twentieth of each class, taken in turn.
const classes = groups.filter((group) => !group.unsure);
const unusual = classes
  .flatMap((group) => (group.objects.length < 8 ? [] : group.objects.slice(Math.floor(0.95 * group.objects.length))))
  .sort((a, b) => b.place - b.group.objects.length - (a.place - a.group.objects.length));
const apart = [
  { name: "unusual", note: "least like their class", objects: unusual },
  ...groups.filter((group) => group.unsure).map((group) => Object.assign(group, { note: "unsure, or like no class" })),
  { name: "no object found", bare: true, objects: empty.map((image) => ({ image, box: [0, 0, ...images[image].size] })) },
].filter((group) => group.objects.length);
const rows = [...classes, ...apart];

// A tile is a window on the photo's preview, a little larger than the object's box.
function tile(object, row) {
  const image = images[object.image];
  const [fullWidth, fullHeight] = image.size;
  const [x, y, w, h] = object.box;
  const margin = 0.06 * Math.max(w, h);
  const left = Math.max(0, x - margin);
  const top = Math.max(0, y - margin);
  const width = Math.min(fullWidth, x + w + margin) - left;
  const height = Math.min(fullHeight, y + h + margin) - top;
  const side = Math.max(width, height);

  const button = Object.assign(document.createElement("button"), { className: "tile", title: image.name });
  const frame = button.appendChild(document.createElement("span"));
  const picture = frame.appendChild(Object.assign(new Image(), { loading: "lazy", alt: image.name }));
  Object.assign(frame.style, { width: percent(width / side), height: percent(height / side) });
  Object.assign(picture.style, {
    width: percent(fullWidth / width),
    height: percent(fullHeight / height),
    left: percent(-left / width),
    top: percent(-top / height),
  });
  picture.src = source(image);
  button.onclick = () => view(object, row);
  return button;
}

function fill(group) {
  const tiles = group.row.querySelector(".tiles");
  const wanted = Math.min(group.shown || columns, group.objects.length);
  while (tiles.children.length > wanted) tiles.lastChild.remove();
  tiles.append(...group.objects.slice(tiles.children.length, wanted).map((object) => tile(object, group)));
  const toggle = group.row.querySelector(".toggle");
  toggle.hidden = group.objects.length <= columns;
  toggle.textContent = group.shown ? "Show fewer" : "Show all";
  toggle.ariaExpanded = Boolean(group.shown);
  group.row.querySelector(".more").hidden = !group.shown || wanted === group.objects.length;
}

function shape(kind, path) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  element.setAttribute("class", kind);
  element.setAttribute("d", path);
  return viewer.querySelector("svg").appendChild(element);
}

function view(object, group = object.group) {
  const place = group.objects.indexOf(object);
  current = { group, place };
  const image = images[object.image];
  const facts = [...new Set([group, object.group ?? group])].map((each) => each.name);
  facts.push(`${place + 1} of ${group.objects.length}`);
  viewer.style.setProperty("--ratio", image.size[0] / image.size[1]);
  viewer.querySelector("img").src = source(image);
  viewer.querySelector("svg").replaceChildren();
  if (!group.bare) {
    const [x, y, w, h] = object.box.map((value, axis) => (1000 * value) / image.size[axis % 2]);
    shape("shade", `M0 0H1000V1000H0z${object.path}`);
    shape("chosen", object.path);
    shape("box", `M${x} ${y}h${w}v${h}h${-w}z`);
    for (const other of image.objects) {
      if (other !== object && !other.group.unsure) shape("other", other.path).onclick = () => view(other);
    }
    facts.push(`score ${object.score}`, `box ${object.box.join(", ")}`);
  }
  document.getElementById("file").textContent = image.name;
  document.getElementById("facts").textContent = facts.join(" · ");
  if (!viewer.open) viewer.showModal();
}

function step(by) {
  view(current.group.objects.at((current.place + by) % current.group.objects.length), current.group);
}

const largest = Math.max(...classes.map((group) => group.objects.length));
for (const group of rows) {
  const row = (group.row = document.getElementById("group").content.firstElementChild.cloneNode(true));
  const photos = count(new Set(group.objects.map((object) => object.image)).size, "image");
  row.querySelector("h2").textContent = group.name;
  row.querySelector("p").textContent = group.bare ? photos : `${count(group.objects.length, "object")}\nin ${photos}`;
  if (group.note) row.querySelector("p").append(`,\n${group.note}`);
  row.querySelector(".bar").hidden = apart.includes(group);
  row.querySelector(".bar span").style.width = percent(group.objects.length / largest);
  row.querySelector(".toggle").onclick = () => {
    group.shown = group.shown ? 0 : PAGE;
    fill(group);
    if (!group.shown) row.scrollIntoView({ block: "nearest" });
  };
  row.querySelector(".more").onclick = () => {
    group.shown += PAGE;
    fill(group);
  };
  document.getElementById(apart.includes(group) ? "apart" : "classes").append(row);
}
document.getElementById("apart").hidden = !apart.length;

function layOut() {
  columns = Math.max(4, Math.floor(main.querySelector(".tiles").clientWidth / 118));
  main.style.setProperty("--columns", columns);
  rows.forEach(fill);
}
layOut();
window.onresize = layOut;

document.getElementById("previous").onclick = () => step(-1);
document.getElementById("next").onclick = () => step(1);
document.getElementById("close").onclick = () => viewer.close();
viewer.onclick = (event) => {
  if (event.target === viewer) viewer.close();
};
viewer.onkeydown = (event) => {
  if (event.key === "ArrowLeft") step(-1);
  if (event.key === "ArrowRight") step(1);
};
