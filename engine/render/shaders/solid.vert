// Solid mode is lit at the vertices, by lights of its own that are fixed in the world.

#include <instance>

in vec3 in_Position;
in vec3 in_Normal;
in vec2 in_Uv;
in vec2 in_Uv1;
in vec4 in_Color;

in vec4 in_Tint;      // sRGB
in vec4 in_Highlight; // mixed in by its alpha

uniform mat2x3 u_UvTransforms[1];

out vec4 v_Front;
#ifdef DOUBLE_SIDED
out vec3 v_Back;
#endif
#ifdef TEXTURE
out vec2 v_Uv;
#endif
#ifdef HIGHLIGHT
flat out vec4 v_Highlight;
#endif

// shade returns a factor for sRGB values.
float shade(vec3 n) {
#ifdef UNLIT
    return 1.0;
#else
    float light = 0.25 + 0.09 * n.y
        + 0.56 * max(dot(n, vec3(0.20, 0.83, 0.52)), 0.0)
        + 0.17 * max(dot(n, vec3(-0.96, 0.0, -0.28)), 0.0)
        + 0.14 * max(dot(n, g_Back), 0.0);
    return pow(light, 1.0 / 2.2);
#endif
}

vec3 finish(vec3 color) {
#ifdef TEXTURE
    return color;
#else
    return mix(color, in_Highlight.rgb, in_Highlight.a);
#endif
}

void main() {
    gl_Position = g_ViewProjection * vec4(placePoint(in_Position), 1.0);

    vec3 n = vec3(0.0);
#ifndef UNLIT
    n = placeNormal(in_Normal);
#endif

    vec4 color = in_Tint;
#ifdef WIRE
    color.rgb = 0.45 + 0.45 * color.rgb; // so that black shows
#endif
#ifdef VERTEX_COLORS
    color *= vec4(pow(max(in_Color.rgb, 0.0), vec3(1.0 / 2.2)), in_Color.a);
#endif
    v_Front = vec4(finish(color.rgb * shade(n)), color.a);
#ifdef DOUBLE_SIDED
    v_Back = finish(color.rgb * shade(-n));
#endif

#ifdef TEXTURE
#ifdef SECOND_UV
    v_Uv = vec3(in_Uv1, 1.0) * u_UvTransforms[0];
#else
    v_Uv = vec3(in_Uv, 1.0) * u_UvTransforms[0];
#endif
#endif
#ifdef HIGHLIGHT
    v_Highlight = in_Highlight;
#endif
}
