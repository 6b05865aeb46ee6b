// A rim round the mask, which is white where the selection is. Each tap, between four texels, reads them all.

uniform sampler2D u_Mask;
uniform vec2 g_Size;
uniform float u_Width; // pixels
uniform vec4 u_Ink;

out vec4 out_Color;

float at(float x, float y) { return texture(u_Mask, (gl_FragCoord.xy + vec2(x, y) * u_Width) / g_Size).r; }

void main() {
    float near = at(-1.0, -1.0) + at(1.0, -1.0) + at(-1.0, 1.0) + at(1.0, 1.0);
    out_Color = vec4(u_Ink.rgb, min(3.0 * near, 1.0) * (1.0 - at(0.0, 0.0)));
}
