// For a light's fragment shader: read the surface and the light, and write what the light adds.

#include <gbuffer>

flat in vec4 v_Place, v_Aim, v_Glow, v_Shadow;

out vec4 out_Color;

Light readLight() { return unpackLight(v_Place, v_Aim, v_Glow, v_Shadow); }

void writeLight(Surface s, vec3 color) { out_Color = vec4(s.unlit ? vec3(0.0) : min(color, 1e4) * clearness(s.position), 0.0); }
