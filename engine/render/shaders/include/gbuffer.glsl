// What the geometry pass has left at this pixel.

#include <shading>

uniform sampler2D g_Albedo, g_Normal, g_Material, g_Emission, g_Depth;

float readDepth() { return texelFetch(g_Depth, ivec2(gl_FragCoord.xy), 0).r; }

vec3 unproject(float depth) {
    vec4 p = g_Unproject * vec4(2.0 * vec3(gl_FragCoord.xy / g_Size, depth) - 1.0, 1.0);
    return p.xyz / p.w;
}

Surface readSurface() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(g_Albedo, pixel, 0);
    vec4 material = texelFetch(g_Material, pixel, 0);
    plinth_slack = 2.0 * (1.0 - material.a);
    vec3 normal = normalize(texelFetch(g_Normal, pixel, 0).xyz - 0.5 + 1e-6);
    return Surface(unproject(readDepth()), normal, toLinear(albedo.rgb), texelFetch(g_Emission, pixel, 0).rgb,
        1.0, material.b, material.g, material.r, albedo.a > 0.5);
}
