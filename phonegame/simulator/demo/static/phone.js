// One handset. Whatever it shows goes in as text, never as markup.

import { NO_ANSWERS, joined, repliesTo } from "./replies.js";
import { sentences, voice } from "./voice.js";

const KEYS = "123456789*0#";
const KEY_NAMES = { "*": "Star", "#": "Pound" };
const HUES = [1, 2, 0, 4, 3, 5];
const LINES_KEPT = 200;
const SCREEN_LINK = /http:\/\/127\.0\.0\.1:\d+(\/tv\/[\w-]+)/;
const CONFERENCE = {
  join: "Joined the debate",
  leave: "Left the debate",
};

export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

function make(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// How an event is shown: its style, its words and the small print under them.
function wording({ kind, text, segments, seconds }) {
  const size = counted(segments, "segment");
  return {
    text_in: ["mine", text, size],
    text_delivered: ["theirs", text, seconds >= 0.5 ? `${size}, took ${seconds} s` : size],
    text_failed: ["lost", "The carrier lost a text here.", `${size}, still billed`],
    ringing: ["note", "The game is calling"],
    call_started: ["note", "Call connected"],
    speech: ["spoken", sentences(text).join("\n")],
    keys: ["mine keys", text],
    said: ["mine", `“${text}”`],
    conference: ["note", CONFERENCE[text]],
    call_ended: ["note", "Call ended"],
  }[kind];
}

export class Phone {
  constructor(shelf, { id, name }, number, send) {
    const root = document.getElementById("phone").content.firstElementChild.cloneNode(true);
    const part = (selector) => root.querySelector(selector);
    const order = (type, details) => send(type, { phone: id, ...details });
    Object.assign(this, { root, part, order, name, thread: part(".thread"), input: part("input") });
    Object.assign(this, { open: NO_ANSWERS, parts: new Map(), latest: 0 });
    this.number = number.replace(/^\+1(\d{3})(\d{3})/, "($1) $2-");

    root.classList.add(`hue-${HUES[id % HUES.length]}`);
    root.setAttribute("aria-label", `${name}'s phone`);
    part("h2").textContent = name;
    this.thread.setAttribute("aria-label", `${name}'s texts and calls`);
    part(".remove").setAttribute("aria-label", `Remove ${name}'s phone`);
    part(".remove").onclick = () => order("remove");
    part(".dial").onclick = () => order("dial");
    part(".hang-up").onclick = () => order("hangup");
    part(".speaker").hidden = !voice.available;
    part(".speaker").onclick = () => voice.follow(voice.phone === this ? null : this);
    part("form").onsubmit = (event) => this.submit(event);
    for (const key of KEYS) {
      const button = part(".keypad").appendChild(make("button", key));
      button.setAttribute("aria-label", KEY_NAMES[key] ?? key);
      button.onclick = () => order("press", { keys: key });
    }
    root.onkeydown = ({ key, target, ctrlKey, metaKey }) => {
      const plain = key.length === 1 && !ctrlKey && !metaKey && target !== this.input;
      if (this.calling && plain && KEYS.includes(key)) order("press", { keys: key });
    };
    shelf.append(root);
    new ResizeObserver(() => this.scroll()).observe(this.thread);
  }

  show({ call, floor, onTheWay }, code) {
    const was = this.calling;
    const focused = this.root.contains(document.activeElement);
    this.calling = call === "in-progress";
    this.root.classList.toggle("calling", this.calling);
    this.root.classList.toggle("ringing", call === "ringing");
    this.root.classList.toggle("floor", floor);
    this.part(".dial").textContent = call === "ringing" ? "Answer" : "Call";
    this.part(".to").textContent = this.calling ? "On a call" : call ? "Ringing" : `To ${this.number}`;
    this.input.placeholder = this.calling ? "Say something" : "Text message";
    this.input.setAttribute("aria-label", `${this.input.placeholder} as ${this.name}`);
    const stranger = !this.texted && !this.keyed;
    const tip = this.calling && stranger && code ? `To join, key ${code} then #` : "";
    this.part(".pending").textContent = onTheWay ? `${counted(onTheWay, "text")} on the way…` : tip;
    if (stranger && code !== this.code) this.invite(code);
    if (this.calling && !was) voice.follow(this);
    if (this.calling !== was && focused) this.attend();
  }

  invite(code) {
    this.code = code;
    this.thread.dataset.empty = code
      ? "To join, text the table's code and a name, or call."
      : "This is your phone. Pick a game, or text NEW to open a table yourself.";
    this.offer({ answers: [], commands: [code ? `${code} ${this.name}` : `NEW ${this.name}`] });
  }

  add(line, live) {
    if (live) voice.hear(this, line);
    if (line.kind === "text_in" && /^\s*\d/.test(line.text)) this.putHandAway();
    if (line.kind === "text_delivered") this.suggest(line);
    if (line.kind === "speech_cut") this.cutShort(line.text);
    this.texted ||= line.kind === "text_in";
    this.keyed ||= line.kind === "keys" && line.text.includes("#");
    const [style, words, small] = wording(line) ?? [];
    if (words === undefined) return;
    const last = this.thread.lastElementChild;
    if (line.kind === "keys" && last?.classList.contains("keys")) return last.firstChild.append(words);
    const element = make("div", "", `line ${style}${live ? " fresh" : ""}`);
    const paragraph = element.appendChild(make("p", words));
    const link = line.kind === "text_delivered" && words.match(SCREEN_LINK);
    if (link) {
      // By path, as the port may be forwarded under another number.
      const anchor = Object.assign(make("a", link[0]), { href: link[1], target: "_blank" });
      paragraph.replaceChildren(words.slice(0, link.index), anchor, words.slice(link.index + link[0].length));
    }
    if (small) element.append(make("small", small));
    this.thread.append(element);
    if (this.thread.children.length > LINES_KEPT) this.thread.firstElementChild.remove();
    this.scroll();
  }

  // News that arrives in mid-question leaves the answers where they are. So does an older text
  // that the carrier has let a newer one overtake.
  suggest({ text, left = 0 }) {
    const whole = joined(this.parts, text);
    if (whole === null || left < this.latest) return;
    const replies = repliesTo(whole, this.open);
    if (replies === this.open) return;
    this.latest = left;
    this.offer(replies);
  }

  // What the game was about to say, and now starts again, would otherwise be shown twice.
  cutShort(said) {
    const spoken = [...this.thread.querySelectorAll(".spoken p")].at(-1);
    if (spoken) spoken.textContent = `${sentences(said).join("\n")}…`;
  }

  // A play is final, so its buttons go. They come back if the reply asks for another number.
  putHandAway() {
    const { answers } = this.open;
    if (/^\d/.test(answers[0] ?? "")) this.offer({ ...NO_ANSWERS, hand: answers });
  }

  // A half-made pick belongs to the buttons that began it, and goes with them.
  offer(offered) {
    const { answers, several, commands } = offered;
    if (this.input.value === this.picked) this.input.value = "";
    Object.assign(this, { open: offered, picked: null });
    const chip = (text, className, act) => Object.assign(make("button", text, className), { onclick: act });
    const text = (body) => this.order("text", { body });
    const pick = (answer) => {
      const picked = `${several ? this.input.value : ""} ${answer}`.trim();
      const complete = picked.split(/\s+/).length >= several;
      if (several) this.input.value = this.picked = complete ? "" : picked;
      if (complete) text(picked);
    };
    const replies = this.part(".replies");
    const focused = replies.contains(document.activeElement);
    replies.replaceChildren(
      ...answers.map((answer) => chip(answer, "key", () => pick(answer))),
      ...commands.map((command) => chip(command, "", () => text(command))),
    );
    if (focused) this.attend();
  }

  submit(event) {
    event.preventDefault();
    const words = this.input.value;
    if (!words.trim()) return;
    this.input.value = "";
    if (this.calling) this.order("say", { words });
    else this.order("text", { body: words });
  }

  // On a touch screen, focusing the box would raise a keyboard over the game.
  attend() {
    const typing = !this.calling && matchMedia("(pointer: fine)").matches;
    (typing ? this.input : this.thread).focus({ preventScroll: true });
    this.root.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  showSpeaker(on) {
    this.part(".speaker").setAttribute("aria-pressed", on);
  }

  // To the end, or to the start of a last line that is too long to show whole.
  scroll() {
    this.thread.scrollTop = this.thread.lastElementChild?.offsetTop ?? 0;
  }

  remove() {
    if (voice.phone === this) voice.follow(null);
    this.root.remove();
  }
}
