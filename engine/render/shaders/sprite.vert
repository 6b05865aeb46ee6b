#include <instance>

in vec3 in_Position;
in vec2 in_Uv;
in vec2 in_Uv1;       // the middle of the vertex's cell
in vec4 in_Tint;      // sRGB
in vec4 in_Highlight; // mixed in by its alpha
in vec4 in_Region;    // the corner and the size of what the UVs span
in vec3 in_Cell;      // a cell's size in the texture; z is 1 for sharp

uniform sampler2D u_Maps[1];

out vec2 v_Texel;
flat out vec4 v_Cell; // its least and its most, in texels
flat out vec4 v_Tint;
flat out vec4 v_Highlight;
flat out float v_Sharp;

void main() {
    gl_Position = g_ViewProjection * vec4(placePoint(in_Position), 1.0);
    vec2 size = vec2(textureSize(u_Maps[0], 0)), middle = in_Region.xy + in_Uv1 * in_Region.zw;
    v_Texel = (in_Region.xy + in_Uv * in_Region.zw) * size;
    v_Cell = vec4(middle - in_Cell.xy / 2.0, middle + in_Cell.xy / 2.0) * size.xyxy;
    v_Tint = in_Tint, v_Highlight = in_Highlight, v_Sharp = in_Cell.z;
}
