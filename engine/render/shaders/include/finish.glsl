// For the pass that puts a lit picture in its place in the target, over what is there.

#include <globals>

uniform sampler2D g_Depth;
uniform vec2 u_Corner;
uniform float u_SeeThrough; // 1 if the sky is left out

out vec4 out_Color;

vec2 here() { return gl_FragCoord.xy - u_Corner; }

// finish also writes the depth, which the grid is tested against.
void finish(vec3 color) {
    gl_FragDepth = texelFetch(g_Depth, ivec2(here()), 0).r;
    if (gl_FragDepth == 1.0 && u_SeeThrough > 0.5) discard;
    out_Color = vec4(color, 1.0);
}
