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

uniform int g_VolumeCount;
uniform vec4 g_Volumes[6 * 16]; // as volumeData in ambientvolumes.go

// plinth_fog returns the colour of the fog before a position, and how thick it is in all. Within a volume, that takes the place of the scene's.
vec4 plinth_fog(vec3 position, float density) {
    float far = length(position), outside = max(far - g_FogStart, 0.0);
#ifdef PLINTH_FOG_VOLUMES
    vec4 sum = vec4(0.0);
    vec3 way = -toViewer(position), eye = position - way * far;
    for (int i = 0; i < 6 * g_VolumeCount; i += 6) {
        if (g_Volumes[i + 5].a < 0.0) continue;
        mat3x4 into = mat3x4(g_Volumes[i], g_Volumes[i + 1], g_Volumes[i + 2]);
        vec3 along = vec4(way, 0.0) * into + 1e-9, middle = -(vec4(eye, 1.0) * into) / along, reach = (g_Volumes[i + 3].xyz + 0.5 * g_Volumes[i + 3].w) / abs(along);
        vec3 enter = max(middle - reach, 0.0), leave = min(middle + reach, far);
        float to = min(leave.x, min(leave.y, leave.z)), from = min(max(enter.x, max(enter.y, enter.z)), to);
        sum += vec4(g_Volumes[i + 5].rgb, 1.0) * (g_Volumes[i + 5].a * (to - from));
        outside -= max(to, g_FogStart) - max(from, g_FogStart);
    }
    sum += vec4(g_Fog.rgb, 1.0) * (density * max(outside, 0.0));
    return vec4(sum.rgb / max(sum.a, 1e-20), sum.a);
#else
    return vec4(g_Fog.rgb, density * outside);
#endif
}

// clearness is the part of a surface's light that comes through the fog.
float clearness(vec3 position) { return exp(-plinth_fog(position, g_Fog.w).a); }

vec3 plinth_fogged(vec3 color, vec3 position, float density) {
    vec4 fog = plinth_fog(position, density);
    return mix(fog.rgb, color, exp(-fog.a));
}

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
