// What the host and the WebAssembly modules send. The Rust types have the same names and say more.

/** A command for the host. The page never looks inside one, but may fill its blank. */
export type Command = unknown;
/** A point in the night's log. */
export type Mark = unknown;
/** Cards as in "AhTd". */
export type Cards = string;
export type Sound = unknown;
export type Point = [number, number];

export interface Sent {
  run: number;
  serial: number;
  version: string;
  screen: Screen;
}

export interface Screen {
  build: string;
  mark: Mark;
  moment: string;
  lastUndo: string;
  round: string;
  pot: string | null;
  game: string | null;
  blinds: string;
  facts: string[];
  isTournament: boolean;
  level: string | null;
  log: string[];
  last: string;
  headline: string;
  stress: "Quiet" | "Plain" | "Warning" | "Event";
  prompt: string | null;
  turn: string | null;
  sound: Sound | null;
  table: Table;
  pots: string[];
  players: Player[];
  newcomer: Button | null;
  bombPot: Button | null;
  undo: Button;
  controls: Controls | null;
  cards: CardEntry;
  brief: unknown;
  tastes: Tastes;
  countings: [counting: string, name: string][];
  sizesHint: string;
}

export interface Tastes {
  counting: string;
  raises: string;
  bets: string;
}

export interface Unit {
  before: string;
  after: string;
  places: number;
  rate: [worth: number, count: number];
  is_trimmed: boolean;
}

export interface Player {
  id: number;
  name: string;
  stack: string;
  bet: string | null;
  state: string;
  mine: boolean;
  buttons: Button[];
  award: Button | null;
}

export interface Table {
  nearest: number;
  seats: Seat[];
  board: (Face | null)[];
  second_board?: (Face | null)[];
  button: number | null;
}

export interface Seat {
  name: string;
  status: "Playing" | "Folded" | "AllIn" | "Out";
  to_act: boolean;
  face_down: boolean;
  offline: boolean;
  highlighted: boolean;
  note: string | null;
  cards: Face[];
  idle_cards?: Face[];
}

export interface Face {
  rank: string;
  suit: string;
}

export interface Controls {
  minor: Button[];
  note: string | null;
  main: Button[];
  knock: Button | null;
  acting: [player: number, facesBet: boolean] | null;
  around: Button | null;
  advances: { id: string; label: string; due: Command | null }[];
}

export interface Button {
  label: string;
  detail: string | null;
  spoken: string | null;
  tone: "plain" | "calm" | "primary" | "danger";
  keys: string[];
  picked: boolean;
  until: Until;
  ask: Ask;
}

export type Until = "moment" | "lastUndo" | null;

export interface Query {
  title: string;
  body: string;
  verb: string;
}

export type Ask =
  | { kind: "send"; command: Command }
  | { kind: "refused"; why: string }
  | { kind: "confirm"; query: Query; command: Command }
  | AmountAsk
  | { kind: "name"; query: Query; text: string; command: Command }
  | { kind: "choice"; title: string; lines: string[]; buttons: Button[] }
  | FormAsk
  | WinnersAsk
  | { kind: "size"; raise: Button }
  | { kind: "open"; sheet: string };

export interface AmountAsk {
  kind: "amount";
  query: Query;
  suggestion: number;
  unit: Unit;
  range: [least: number, most: number] | null;
  step: number | null;
  command: Command;
  top: Ask | null;
}

export interface FormAsk {
  kind: "form";
  query: Query;
  name: string | null;
  heading: string;
  options: [label: string | null, command: Command][];
  picked: number;
  amounts: { label: string; suggestion: number; usual: number[] }[];
  unit: Unit;
}

export interface WinnersAsk {
  kind: "winners";
  title: string;
  amount: string;
  players: [id: number, name: string][];
  picked: number[];
  command: Command;
}

export interface CardEntry {
  deal: Mark | null;
  holders: Entry[];
  player: number | null;
  isShared: boolean;
  isShowdown: boolean;
  hasOdds: boolean;
}

export interface Entry {
  label: string;
  note: string | null;
  player: number | null;
  count: number;
  known: Cards;
  isMissing: boolean;
  taken: Cards;
  command: Command | null;
  muck: Button | null;
  scan: Scan | null;
  odds: { Ok?: unknown; Err?: string } | null;
}

export interface Scan {
  label: string;
  accept: string;
  known: Cards;
  missing: number;
  expected: Cards;
}

export type Topic = unknown;

export interface Listing {
  sections: Section[];
  links: Topic[];
  cards: Cards[];
  copy: string;
  ticks: [section: number, row: number, button: Button][];
  display: Display | null;
}

/** The first day and the last, each as `2026-12-25` or empty. */
export type Dates = [first: string, last: string];

export interface Season {
  sections: Section[];
  charts: Chart[];
  periods: [label: string, dates: Dates][];
}

export interface Chart {
  dates: string[];
  marks: [amount: number, label: string][];
  lines: { label: string; colour: number[]; profit: (number | null)[] }[];
}

export type Figure = [name: string, figure: string];

export interface Display {
  period: string;
  time: string;
  blinds: Figure[];
  field: Figure[];
  prizes: Figure[];
  spotlight: { who: string; what: string; notes: string[] } | null;
}

export interface Section {
  heading: string;
  before: string | null;
  rows: Row[];
  after: string | null;
}

export interface Row {
  title: string;
  note: string;
  value: string;
  tint: string;
}

export interface Welcome {
  players: string[];
  stakes: string;
  strays: { device: number; players: string[]; sure: boolean }[];
}

/** What each route of /api answers. */
export interface Replies {
  knock: Welcome;
  join: { shown: Sent };
  poll: { shown: Sent | null };
  here: unknown;
  act: { refusal: string | null; shown: Sent };
  prefer: { shown: Sent };
  look: Listing;
  season: Season;
}

/** What each function of the WebAssembly modules answers. */
export interface Answers {
  alphabet: [letters: string, cell: number, fontSize: number];
  set_glyphs: [size: Point, levels: number];
  set_table: null;
  see: Looked;
  outline: Framed;
  learn: null;
  recall: null;
  improved: null;
  call_off: null;
  forget: null;
  set_seen: null;
  chips: unknown;
  draw: Drawn;
  point: Gesture | null;
  sound: null;
  odds: Odds;
  read_cards: Reading;
}

/** What the sight module found in a frame. It goes on to the table module whole, with more than is listed here. */
export interface Looked {
  size: Point;
  /** The cells across and down of the mask of the arms. */
  arms: Point | null;
  lying: unknown[];
  handling: unknown;
  countdown: number | null;
  entered: Entered | null;
  deed: "Knock" | "Push" | { Enter: Command } | null;
}

/** What would be learnt from a frame as the anchor, in its pixels. */
export interface Framed {
  size: Point;
  corners: Point[];
  isFound: boolean;
  /** Before and after a corner is moved. */
  advice: [string, string];
}

/** Cards that the camera has just entered. With no player, they are the board. */
export interface Entered {
  words: string;
  player: number | null;
  cards: string;
}

export interface Drawn {
  runs: [shader: number, first: number, end: number][];
  labels: Placed[];
  textScale: number;
  sounds: Sound[];
  isMoving: boolean;
  isAnchored: boolean;
  seating: unknown;
}

export interface Placed {
  key: string;
  kind: string;
  seat: number | null;
  caption: { title: string | null; count: string; compact: string; is_all_in: boolean; remark: string | null };
  foot: Point;
}

export type Gesture = "DoubleTappedTable" | "SwipedDown" | { TappedSeat: number } | { PushedChips: number };

export interface Program {
  vertex: string;
  fragment: string;
  /** The WGSL name of each sampler. */
  textures: Record<string, "luma" | "chroma" | "glyphs">;
}

export interface Shot {
  picture: {
    width: number;
    height: number;
    yuv?: { planes: number[][]; degrees: number; is709: boolean; isFullRange: boolean };
  };
  bytes: Uint8Array | Uint8ClampedArray;
}

export interface Odds {
  brief: string[];
  figures: [figure: string, name: string][];
  basis: string;
  outsHeading: string | null;
  outs: [kind: string, cards: Cards][];
  byRiver: [kind: string, chance: number, words: string][];
}

export interface Reading {
  cards: Cards;
  isAgreed: boolean;
  advice: string;
  outlines: [corners: Point[], isRead: boolean][];
}

/** An element as it should be. See dom.js. */
export interface Part {
  name: string;
  props: Props;
  children: Content;
}

export type Handler = { bivariant(event: Event): unknown }["bivariant"];
export type Props = Record<string, string | number | boolean | null | undefined | Handler>;
export type Content = Part | string | false | null | undefined | Content[];

/** A button as the page draws it. */
export interface Key {
  label: string;
  act: () => unknown;
  detail?: string | null;
  spoken?: string | null;
  /** A symbol of index.html, drawn with the label. */
  icon?: string;
  /** Only the icon is drawn. */
  isBare?: boolean;
  /** Its classes. */
  look?: string;
  keys?: string[];
  picked?: boolean | undefined;
  isOff?: boolean;
  /** It sends a command, so it ignores a tap that was aimed at what stood there before. */
  isGuarded?: boolean;
}
