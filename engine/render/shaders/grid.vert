in vec3 in_Position; // x runs from 0 to 1 along the line

in vec3 in_From; // relative to g_Origin
in vec3 in_To;
in vec4 in_Fade; // at both ends: the offset from the grid's middle, in radii
in vec4 in_Tint;

uniform mat4 g_ViewProjection;
uniform vec3 u_Away;     // with u_Stretch, moves a point from the viewer without moving its pixel,
uniform float u_Stretch; // so that a floor in the grid's plane hides it

out vec2 v_Fade;
flat out vec4 v_Tint;

void main() {
    gl_Position = g_ViewProjection * vec4(mix(in_From, in_To, in_Position.x) * u_Stretch + u_Away, 1.0);
    v_Fade = mix(in_Fade.xy, in_Fade.zw, in_Position.x);
    v_Tint = in_Tint;
}
