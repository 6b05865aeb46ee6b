// Lines and fills in one colour that lie on surfaces, and so are lifted toward the viewer.

#include <instance>

in vec3 in_Position;

uniform float u_Lift; // pixels

void main() {
    vec3 p = placePoint(in_Position);
    gl_Position = g_ViewProjection * vec4(p + toViewer(p) * (u_Lift * plinth_pixelAt(p)), 1.0);
}
