// How a light falls on a surface. All colours are linear.

#include <globals>

struct Surface {
    vec3 position, normal;
    vec3 albedo, emission;
    float alpha, metallic, roughness, occlusion;
    bool unlit;
};

struct Light {
    vec3 position;
    float range; // 0 for a sun
    vec3 direction, color;
    float cosOuter, cosInner; // below -1 unless it is a spot
    float layer;              // of its first shadow map, or -1
    float strength, softness; // of its shadow
    float reach;              // how far from the camera that shadow has faded
};

Light unpackLight(vec4 place, vec4 aim, vec4 glow, vec4 shadow) {
    return Light(place.xyz, place.w, aim.xyz, glow.rgb, aim.w, glow.w, shadow.x, shadow.y, shadow.z, shadow.w);
}

#include <shadows>

uniform vec4 g_Fog;       // its colour, and its density a metre
uniform float g_FogStart; // metres

// clearness is the part of a surface's light that comes through the fog.
float clearness(vec3 position) { return exp(-g_Fog.w * max(length(position) - g_FogStart, 0.0)); }

vec3 towardLight(Light light, vec3 position) {
    return light.range == 0.0 ? -light.direction : normalize(light.position - position);
}

// falloff goes from 1 at the light to 0 at its range and at the edge of its cone.
float falloff(Light light, vec3 position) {
    if (light.range == 0.0) return 1.0;
    vec3 away = position - light.position;
    float part = dot(away, away) / (light.range * light.range);
    float window = max(1.0 - part, 0.0);
    return window * window / (1.0 + 3.0 * part) * smoothstep(light.cosOuter, light.cosInner, dot(normalize(away), light.direction));
}

// reflected is glTF's metallic-roughness model, scaled so that a white light of 1 shows a white surface as white.
vec3 reflected(Surface s, vec3 toLight) {
    vec3 toEye = toViewer(s.position), halfway = normalize(toLight + toEye + 1e-6);
    float nl = max(dot(s.normal, toLight), 0.0), nv = abs(dot(s.normal, toEye)) + 1e-4, nh = max(dot(s.normal, halfway), 0.0);
    float a = max(s.roughness * s.roughness, 0.01), a2 = a * a;
    float spread = nh * nh * (a2 - 1.0) + 1.0;
    float visible = 0.5 / (nl * (nv * (1.0 - a) + a) + nv * (nl * (1.0 - a) + a));
    float grazing = 1.0 - max(dot(toEye, halfway), 0.0);
    grazing *= grazing * grazing * grazing * grazing;
    vec3 fresnel = mix(mix(vec3(0.04), s.albedo, s.metallic), vec3(1.0), grazing);
    return nl * (s.albedo * (1.0 - s.metallic) * (1.0 - fresnel) + fresnel * (a2 / (spread * spread) * visible));
}

// shade is all that one light adds to a surface, before fog.
vec3 shade(Surface s, Light light) {
    vec3 toLight = towardLight(light, s.position);
    float amount = falloff(light, s.position);
    if (s.unlit || amount * dot(s.normal, toLight) <= 0.0) return vec3(0.0);
    return light.color * reflected(s, toLight) * (amount * unshadowed(light, s.position, s.normal));
}
