// The sky, and the light that comes from all round.

#include <shading>

uniform vec3 g_SkyTop, g_SkyHorizon, g_SkyGround;
uniform vec2 g_Sky; // -1 for none, 0 for a gradient, 1 for a panorama or 2 for a cube; and its turn about Y in radians
uniform sampler2D g_Panorama;
uniform samplerCube g_SkyCube;
uniform vec3 g_Ambient;
uniform float g_SkyShare;        // of the ambient light
uniform samplerCube g_SkyLight;  // the sky, blurred for a roughness of a third, of two thirds and of one


vec3 plinth_turned(vec3 d) {
    float c = cos(g_Sky.y), s = sin(g_Sky.y);
    return vec3(c * d.x - s * d.z, d.y, s * d.x + c * d.z);
}
vec3 sky(vec3 d) {
    if (g_Sky.x < 0.5) {
        float near = 1.0 - abs(d.y);
        near *= near * near;
        return d.y > 0.0 ? mix(g_SkyTop, g_SkyHorizon, near) : mix(g_SkyGround, g_SkyHorizon, near * near * near * near);
    }
    d = plinth_turned(d);
    if (g_Sky.x > 1.5) return textureLod(g_SkyCube, vec3(d.xy, -d.z), 0.0).rgb;
    const float PI = 3.14159265;
    return textureLod(g_Panorama, vec2(0.5 + atan(d.x, -d.z) / (2.0 * PI), acos(clamp(d.y, -1.0, 1.0)) / PI), 0.0).rgb;
}

// plinth_ambientAt returns the ambient light, and the part of it that is the sky's.
vec4 plinth_ambientAt(vec3 position) {
    vec4 light = vec4(g_Ambient, g_SkyShare);
#ifdef PLINTH_AMBIENT_VOLUMES
    for (int i = 0; i < 6 * g_VolumeCount; i += 6) {
        if (g_Volumes[i + 4].a < 0.0) continue;
        vec3 local = vec4(position, 1.0) * mat3x4(g_Volumes[i], g_Volumes[i + 1], g_Volumes[i + 2]);
        light = mix(g_Volumes[i + 4], light, smoothstep(0.0, g_Volumes[i + 3].w, length(max(abs(local) - g_Volumes[i + 3].xyz, 0.0))));
    }
#endif
    return light;
}

// ambient is what a surface shows without any light of the scene's: brighter from above, and with the sky in it if it is smooth.
vec3 ambient(Surface s) {
    if (s.unlit) return s.albedo;
    vec3 toEye = toViewer(s.position);
    float grazing = 1.0 - abs(dot(s.normal, toEye)), smoothness = 1.0 - s.roughness;
    vec3 shine = mix(vec3(0.04), s.albedo, s.metallic);
    shine += max(vec3(smoothness) - shine, 0.0) * (grazing * grazing * grazing * grazing * grazing);
    float even = 0.8 + 0.2 * s.normal.y;
    vec3 matt = vec3(even), mirrored = matt, away = reflect(-toEye, s.normal), sharp = vec3(0.0);
    if (smoothness > 0.25) {
        sharp = sky(away);
        mirrored = mix(mirrored, 2.0 * sharp, (smoothness - 0.25) / 0.75);
    }
    vec4 light = plinth_ambientAt(s.position + 0.05 * s.normal); // a wall belongs to the room that it faces
#ifdef PLINTH_SKY_LIGHT
    const float AS_SHOWN = 4.0; // at the default intensity, the sky gives as much light as it shows
    vec3 blurred = textureLod(g_SkyLight, plinth_turned(away), max(3.0 * s.roughness - 1.0, 0.0)).rgb;
    matt = mix(matt, AS_SHOWN * textureLod(g_SkyLight, plinth_turned(s.normal), 2.0).rgb, light.a);
    mirrored = mix(mirrored, AS_SHOWN * mix(sharp, blurred, min(3.0 * s.roughness, 1.0)), light.a);
#endif
    return s.emission + light.rgb * s.occlusion * (s.albedo * (1.0 - s.metallic) * (1.0 - shine) * matt + shine * mirrored);
}
