// Solid mode is lit at the vertices, by lights of its own that are fixed in the world.

in vec3 in_Position;
in vec3 in_Normal;
in vec2 in_Uv;
in vec2 in_Uv1;
in vec4 in_Color;

in vec4 in_Row0;
in vec4 in_Row1;
in vec4 in_Row2;
in vec4 in_Tint;      // sRGB
in vec4 in_Highlight; // mixed in by its alpha

uniform mat4 g_ViewProjection; // for positions relative to g_Origin
uniform vec3 g_Origin;
uniform vec3 g_Back; // toward the viewer

uniform mat2x3 u_UvTransform;

out vec4 v_Front;
#ifdef DOUBLE_SIDED
out vec3 v_Back;
#endif
#ifdef TEXTURE
out vec2 v_Uv;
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
    vec3 x = in_Row0.xyz, y = in_Row1.xyz, z = in_Row2.xyz;
    vec3 origin = vec3(in_Row0.w, in_Row1.w, in_Row2.w) - g_Origin;
    gl_Position = g_ViewProjection * vec4(in_Position * mat3(x, y, z) + origin, 1.0);

    vec3 n = vec3(0.0);
#ifndef UNLIT
    // The cofactors carry a normal through any scale, zero included; a mirror turns them round.
    vec3 size = abs(x) + abs(y) + abs(z);
    float unit = 1.0 / max(size.x + size.y + size.z, 1e-30);
    mat3 cofactors = mat3(cross(y * unit, z * unit), cross(z * unit, x * unit), cross(x * unit, y * unit));
    n = in_Normal * cofactors;
    n *= inversesqrt(max(dot(n, n), 1e-36)) * (dot(x, cofactors[0]) < 0.0 ? -1.0 : 1.0);
#endif

    vec4 color = in_Tint;
#ifdef VERTEX_COLORS
    color *= vec4(pow(max(in_Color.rgb, 0.0), vec3(1.0 / 2.2)), in_Color.a);
#endif
    v_Front = vec4(finish(color.rgb * shade(n)), color.a);
#ifdef DOUBLE_SIDED
    v_Back = finish(color.rgb * shade(-n));
#endif

#ifdef TEXTURE
#ifdef SECOND_UV
    v_Uv = vec3(in_Uv1, 1.0) * u_UvTransform;
#else
    v_Uv = vec3(in_Uv, 1.0) * u_UvTransform;
#endif
    v_Highlight = in_Highlight;
#endif
}
