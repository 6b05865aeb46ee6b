// The sky, and the light that comes from all round.

#include <shading>

uniform vec3 g_SkyTop, g_SkyHorizon, g_SkyGround;
uniform vec2 g_Sky; // -1 for none, 0 for a gradient, 1 for a panorama or 2 for a cube; and its turn about Y in radians
uniform sampler2D g_Panorama;
uniform samplerCube g_SkyCube;
uniform vec3 g_Ambient;

vec3 sky(vec3 d) {
    if (g_Sky.x < 0.5) {
        float near = 1.0 - abs(d.y);
        near *= near * near;
        return d.y > 0.0 ? mix(g_SkyTop, g_SkyHorizon, near) : mix(g_SkyGround, g_SkyHorizon, near * near * near * near);
    }
    float c = cos(g_Sky.y), s = sin(g_Sky.y);
    d = vec3(c * d.x - s * d.z, d.y, s * d.x + c * d.z);
    if (g_Sky.x > 1.5) return textureLod(g_SkyCube, vec3(d.xy, -d.z), 0.0).rgb;
    const float PI = 3.14159265;
    return textureLod(g_Panorama, vec2(0.5 + atan(d.x, -d.z) / (2.0 * PI), acos(clamp(d.y, -1.0, 1.0)) / PI), 0.0).rgb;
}

// ambient is what a surface shows without any light of the scene's: brighter from above, and with the sky in it if it is smooth.
vec3 ambient(Surface s) {
    if (s.unlit) return s.albedo;
    vec3 toEye = toViewer(s.position);
    float grazing = 1.0 - abs(dot(s.normal, toEye)), smoothness = 1.0 - s.roughness;
    vec3 shine = mix(vec3(0.04), s.albedo, s.metallic);
    shine += max(vec3(smoothness) - shine, 0.0) * (grazing * grazing * grazing * grazing * grazing);
    float even = 0.8 + 0.2 * s.normal.y;
    vec3 mirrored = vec3(even);
    if (smoothness > 0.25) mirrored = mix(mirrored, 2.0 * sky(reflect(-toEye, s.normal)), (smoothness - 0.25) / 0.75);
    return s.emission + g_Ambient * s.occlusion * (s.albedo * (1.0 - s.metallic) * (1.0 - shine) * even + shine * mirrored);
}
