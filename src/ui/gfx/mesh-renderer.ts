import type { ExcaliburGraphicsContextWebGL, RendererPlugin, Shader } from 'excalibur';
import { paintAtlas } from './atlas.ts';
import type { Camera } from './camera.ts';
import { type QuadMesh, WORDS_PER_QUAD } from './mesh.ts';

const vertexSource = `#version 300 es
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_colour;
uniform vec4 u_view;
out vec2 v_uv;
flat out vec4 v_colour;
void main() {
  gl_Position = vec4((a_position - u_view.xy) * u_view.zw, 0.0, 1.0);
  v_uv = a_uv;
  v_colour = a_colour;
}`;

const fragmentSource = `#version 300 es
precision highp float;
uniform sampler2D u_atlas;
in vec2 v_uv;
flat in vec4 v_colour;
out vec4 result;
void main() {
  result = vec4(v_colour.rgb, 1.0);
  if (v_uv.x > 0.0) {
    vec4 texel = texture(u_atlas, v_uv, -0.4);
    float magenta = max(0.0, min(texel.r, texel.b) - texel.g);
    result = vec4(texel.rgb + magenta * (v_colour.rgb - vec3(1.0, 0.0, 1.0)), texel.a);
  }
  result *= v_colour.a;
}`;

const VERTEX_BYTES = WORDS_PER_QUAD;
const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];

interface Upload {
  layout: WebGLVertexArrayObject;
  buffer: WebGLBuffer;
  revision: number;
}

/** Draws meshes for Excalibur. Meshes last as long as the page, so their buffers are kept and reused. */
export class MeshRenderer implements RendererPlugin {
  static readonly TYPE = 'echelon.mesh';
  readonly type = MeshRenderer.TYPE;
  readonly hasPendingDraws = false;
  priority = 0;

  private gl!: WebGL2RenderingContext;
  private shader!: Shader;
  private atlas!: WebGLTexture;
  private indices!: WebGLBuffer;
  private indexedQuads = 0;
  private readonly uploads = new Map<QuadMesh, Upload>();

  initialize(gl: WebGL2RenderingContext, context: ExcaliburGraphicsContextWebGL): void {
    this.gl = gl;
    this.shader = context.createShader({ vertexSource, fragmentSource });
    this.indices = gl.createBuffer();
    this.atlas = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.atlas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, paintAtlas());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 5);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  draw(meshes: readonly QuadMesh[], camera: Camera): void {
    const { gl } = this;
    const { x, y, zoom, width, height } = camera;
    this.shader.use();
    this.shader.setUniform('uniform4f', 'u_view', x, y, (2 * zoom) / width, (-2 * zoom) / height);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, this.atlas);
    for (const mesh of meshes) {
      if (mesh.quads === 0) continue;
      this.bind(mesh);
      gl.drawElements(gl.TRIANGLES, mesh.quads * QUAD_CORNERS.length, gl.UNSIGNED_INT, 0);
    }
    gl.bindVertexArray(null);
  }

  flush(): void {}

  dispose(): void {
    for (const { layout, buffer } of this.uploads.values()) {
      this.gl.deleteVertexArray(layout);
      this.gl.deleteBuffer(buffer);
    }
    this.gl.deleteBuffer(this.indices);
    this.gl.deleteTexture(this.atlas);
    this.shader.dispose();
  }

  private bind(mesh: QuadMesh): void {
    const { gl } = this;
    const upload = this.uploads.get(mesh) ?? this.createUpload(mesh);
    gl.bindVertexArray(upload.layout);
    if (upload.revision === mesh.revision) return;
    upload.revision = mesh.revision;
    gl.bindBuffer(gl.ARRAY_BUFFER, upload.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, mesh.words, gl.DYNAMIC_DRAW, 0, mesh.quads * WORDS_PER_QUAD);
    if (mesh.quads <= this.indexedQuads) return;
    this.indexedQuads = mesh.quads * 2;
    const indices = new Uint32Array(this.indexedQuads * 6).map(
      (_, at) => Math.floor(at / 6) * 4 + QUAD_CORNERS[at % 6],
    );
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  }

  private createUpload(mesh: QuadMesh): Upload {
    const { gl } = this;
    const upload = { layout: gl.createVertexArray(), buffer: gl.createBuffer(), revision: -1 };
    gl.bindVertexArray(upload.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, upload.buffer);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 2, gl.UNSIGNED_SHORT, true, VERTEX_BYTES, 8);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 12);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    this.uploads.set(mesh, upload);
    return upload;
  }
}
