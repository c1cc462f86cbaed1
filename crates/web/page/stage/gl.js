// Draws the table with WebGL 2. The shaders are the window's, translated by scripts/build-page.
//
// They blend in linear light and draw upside down, so they draw into an sRGB texture, which is then
// turned over onto the canvas.

/** @import { Drawn, Point, Program } from "../types.js" */

const GL = globalThis.WebGL2RenderingContext;
/** The sizes in bytes of `Globals` and of `Instance` in common.wgsl. */
const [GLOBALS, INSTANCE] = [11 * 16, 5 * 16];
/** Each texture's unit. */
const UNITS = { luma: 0, chroma: 1, glyphs: 2, arms: 3, drawn: 4 };
/** The colour of the room around the table, in linear light. */
const ROOM = /** @type {const} */ ([0.0044, 0.007, 0.0086, 1]);

/** @typedef {Omit<Program, "textures"> & { textures: Record<string, keyof typeof UNITS> }} Source */

/** @type {Source} */
const PRESENT = {
  vertex: `#version 300 es
    void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0); }`,
  fragment: `#version 300 es
    precision highp float;
    uniform sampler2D drawn;
    out vec4 colour;
    void main() {
      ivec2 at = ivec2(gl_FragCoord.x, float(textureSize(drawn, 0).y) - gl_FragCoord.y);
      vec3 light = texelFetch(drawn, at, 0).rgb;
      colour = vec4(mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
    }`,
  textures: { drawn: "drawn" },
};

export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {Program[]} programs @throws If the browser cannot draw them. */
  constructor(canvas, programs) {
    const gl = canvas.getContext("webgl2", {
      alpha: false,
      antialias: false,
      depth: false,
      powerPreference: "low-power",
    });
    if (!gl) throw new Error("there is no WebGL 2");
    this.gl = gl;
    /** @type {Source[]} */
    this.sources = [...programs, PRESENT];
    this.programs = this.sources.map((source) => this.link(source));
    for (const unit of Object.values(UNITS)) {
      gl.activeTexture(GL.TEXTURE0 + unit);
      gl.bindTexture(GL.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(
        GL.TEXTURE_2D,
        GL.TEXTURE_MIN_FILTER,
        unit === UNITS.glyphs ? GL.LINEAR_MIPMAP_LINEAR : GL.LINEAR,
      );
      gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE);
      gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE);
    }
    this.target = gl.createFramebuffer();
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.target);
    gl.framebufferTexture2D(
      GL.FRAMEBUFFER,
      GL.COLOR_ATTACHMENT0,
      GL.TEXTURE_2D,
      gl.getParameter(GL.TEXTURE_BINDING_2D),
      0,
    );
    /** The size of the texture that is drawn into. */
    this.size = "";
    gl.bindBufferBase(GL.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bindBuffer(GL.ARRAY_BUFFER, gl.createBuffer());
    gl.pixelStorei(GL.UNPACK_ALIGNMENT, 1);
    gl.blendFunc(GL.ONE, GL.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(...ROOM);
    for (let location = 0; location < INSTANCE / 16; location++) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribDivisor(location, 1);
    }
  }

  /** @param {Source} source @returns {WebGLProgram} */
  link({ vertex, fragment }) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([
      [GL.VERTEX_SHADER, vertex],
      [GL.FRAGMENT_SHADER, fragment],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
  }

  /** Waits until it can paint, without holding the page up where the browser allows that. @returns {Promise<void>} */
  async compiled() {
    const { gl } = this;
    const parallel = gl.getExtension("KHR_parallel_shader_compile");
    for (const [index, program] of this.programs.entries()) {
      while (parallel && !gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR)) {
        await new Promise((later) => setTimeout(later, 10));
      }
      if (!gl.getProgramParameter(program, GL.LINK_STATUS))
        throw new Error(`a shader failed: ${gl.getProgramInfoLog(program)}`);
      // Every uniform block is bound to point 0 to begin with, which is where the globals are.
      gl.useProgram(program);
      for (const [name, texture] of Object.entries(this.sources[index]?.textures ?? {})) {
        gl.uniform1i(gl.getUniformLocation(program, name), UNITS[texture]);
      }
    }
  }

  /** @param {Point} size @param {number} levels @param {Uint8Array} bytes Each level after the last. @returns {void} */
  setGlyphs([width, height], levels, bytes) {
    const { gl } = this;
    gl.activeTexture(GL.TEXTURE0 + UNITS.glyphs);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAX_LEVEL, levels - 1);
    for (let level = 0, at = 0; level < levels; at += (width * height) >> (2 * level++)) {
      gl.texImage2D(
        GL.TEXTURE_2D,
        level,
        GL.R8,
        width >> level,
        height >> level,
        0,
        GL.RED,
        GL.UNSIGNED_BYTE,
        bytes,
        at,
      );
    }
  }

  /** @param {Point} size @param {Uint8Array} bytes In NV12. @returns {void} */
  setPicture([width, height], bytes) {
    const { gl } = this;
    gl.activeTexture(GL.TEXTURE0 + UNITS.luma);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.R8, width, height, 0, GL.RED, GL.UNSIGNED_BYTE, bytes, 0);
    gl.activeTexture(GL.TEXTURE0 + UNITS.chroma);
    const [across, down] = [Math.ceil(width / 2), Math.ceil(height / 2)];
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RG8, across, down, 0, GL.RG, GL.UNSIGNED_BYTE, bytes, width * height);
  }

  /** @param {Point} size @param {Uint8Array} levels One for each cell of the mask. @returns {void} */
  setArms([width, height], levels) {
    const { gl } = this;
    gl.activeTexture(GL.TEXTURE0 + UNITS.arms);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.R8, width, height, 0, GL.RED, GL.UNSIGNED_BYTE, levels, 0);
  }

  /** @param {Drawn["runs"]} runs @param {Uint8Array} bytes The globals, and then the instances. @returns {void} */
  paint(runs, bytes) {
    const { gl } = this;
    const { width, height } = gl.canvas;
    if (this.size !== `${width} ${height}`) {
      this.size = `${width} ${height}`;
      gl.activeTexture(GL.TEXTURE0 + UNITS.drawn);
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.SRGB8_ALPHA8, width, height, 0, GL.RGBA, GL.UNSIGNED_BYTE, null);
      gl.viewport(0, 0, width, height);
    }
    gl.bufferData(GL.UNIFORM_BUFFER, bytes.subarray(0, GLOBALS), GL.STREAM_DRAW);
    gl.bufferData(GL.ARRAY_BUFFER, bytes.subarray(GLOBALS), GL.STREAM_DRAW);
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.target);
    gl.clear(GL.COLOR_BUFFER_BIT);
    gl.enable(GL.BLEND);
    for (const [shader, first, end] of runs) {
      gl.useProgram(this.programs[shader] ?? null);
      for (let location = 0; location < INSTANCE / 16; location++) {
        gl.vertexAttribPointer(location, 4, GL.FLOAT, false, INSTANCE, first * INSTANCE + 16 * location);
      }
      gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, end - first);
    }
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.disable(GL.BLEND);
    gl.useProgram(this.programs.at(-1) ?? null);
    gl.drawArrays(GL.TRIANGLE_STRIP, 0, 4);
  }
}
