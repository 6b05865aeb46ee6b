// The square round a 2D light.
#include <globals>

in vec3 in_Position; // x and y are 0 or 1
in vec4 in_Place;    // from g_Origin; w is the radius
in vec3 in_Glow;

out vec2 v_At;
flat out vec3 v_Glow;

void main() {
    v_At = 2.0 * in_Position.xy - 1.0, v_Glow = in_Glow;
    gl_Position = g_ViewProjection * vec4(in_Place.xy + v_At * in_Place.w, in_Place.z, 1.0);
    gl_Position.z = 0.0;
}
