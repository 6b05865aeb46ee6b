// The one shader of all shadow maps.

#include <instance>

in vec3 in_Position;

#ifdef MASK
in vec2 in_Uv;
in vec2 in_Uv1;
in vec4 in_Color;
in vec4 in_Tint;

uniform mat2x3 u_UvTransforms[1];
uniform float u_UvSets[1];

out vec2 v_Uv;
out float v_Alpha;
#endif

void main() {
    gl_Position = g_ViewProjection * vec4(placePoint(in_Position), 1.0);
#ifdef MASK
    v_Uv = vec3(mix(in_Uv, in_Uv1, u_UvSets[0]), 1.0) * u_UvTransforms[0];
    v_Alpha = in_Tint.a * in_Color.a; // which is 1 where a mesh has no colours
#endif
}
