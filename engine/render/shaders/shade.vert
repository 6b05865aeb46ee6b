// What lies behind an edge, as a 2D light sees it.
#include <globals>

in vec3 in_Position; // x chooses the edge's end; y is 1 for the point at infinity behind that
in vec4 in_Ends;     // from the light

uniform vec3 u_Light; // from g_Origin

void main() {
    vec3 end = vec3(in_Position.x < 0.5 ? in_Ends.xy : in_Ends.zw, 0.0);
    gl_Position = g_ViewProjection * (in_Position.y < 0.5 ? vec4(u_Light + end, 1.0) : vec4(end, 0.0));
    gl_Position.z = 0.0;
}
