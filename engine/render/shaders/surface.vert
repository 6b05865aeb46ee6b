// The vertex stage of every lit surface that has none of its own.

#include <instance>

in vec3 in_Position;
in vec3 in_Normal;
in vec4 in_Tangent;
in vec2 in_Uv;
in vec2 in_Uv1;
in vec4 in_Color;

in vec4 in_Tint;      // sRGB
in vec4 in_Highlight; // mixed in by its alpha

out vec3 v_Position;
out vec3 v_Normal;
out vec2 v_Uv;
out vec4 v_Color; // linear
flat out vec4 v_Highlight;
#ifdef SECOND_UV
out vec2 v_Uv1;
#endif
#ifdef TANGENTS
out vec4 v_Tangent;
#endif

void main() {
    v_Position = placePoint(in_Position);
    gl_Position = g_ViewProjection * vec4(v_Position, 1.0);
    v_Normal = placeNormal(in_Normal);
    v_Uv = in_Uv;
    v_Color = vec4(toLinear(in_Tint.rgb), in_Tint.a);
    v_Highlight = vec4(toLinear(in_Highlight.rgb), in_Highlight.a);
#ifdef VERTEX_COLORS
    v_Color *= in_Color;
#endif
#ifdef SECOND_UV
    v_Uv1 = in_Uv1;
#endif
#ifdef TANGENTS
    v_Tangent = vec4(placeVector(in_Tangent.xyz), in_Tangent.w * handedness());
#endif
}
