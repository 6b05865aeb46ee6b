// The constants here are those of shadows.go.

const int CASCADES = 3;
const float SUN_TEXELS = 2048.0, LAMP_TEXELS = 512.0;
const float LAMP_NEAR = 0.05, FACE_SPREAD = 1.06, WIDE_SPOT = 0.5;

uniform sampler2DArrayShadow g_SunShadows;
uniform sampler2DArrayShadow g_LampShadows;
uniform mat4 g_Cascades[4 * CASCADES];

float plinth_slack = 0.0; // the pixels by which the surface may lie under its own shadow, as a level of detail does

float filtered(sampler2DArrayShadow maps, vec3 at, float layer, float spread) {
    float sum = 0.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += texture(maps, vec4(at.xy + vec2(x, y) * spread, layer, at.z));
    return sum / 9.0;
}

// lift moves a point off its surface by as far as the filter reaches, which keeps the surface from shading itself.
// Slant is the sine of the angle between the surface and the map.
vec3 lift(vec3 position, vec3 normal, float slant, vec3 toLight, float texel, float softness) {
    float doubt = 1e-6 * dot(position, position) + 1e-4; // of a position that comes from the depth buffer
    return position + normal * (texel * (0.5 + slant * 1.45 * (softness + 1.0)) + doubt + plinth_slack * plinth_pixelAt(position)) + toLight * 0.5 * texel;
}

float sunlit(Light light, vec3 position, vec3 normal) {
    for (int i = 0; i < CASCADES; i++) {
        mat4 cascade = g_Cascades[int(light.layer) + i];
        float texel = 2.0 / (SUN_TEXELS * length(vec3(cascade[0].x, cascade[1].x, cascade[2].x)));
        vec3 at = (cascade * vec4(lift(position, normal, length(cross(normal, light.direction)), -light.direction, texel, light.softness), 1.0)).xyz;
        if (all(lessThan(abs(at), vec3(0.985))))
            return filtered(g_SunShadows, at * 0.5 + 0.5, light.layer + float(i), light.softness / SUN_TEXELS);
    }
    return 1.0;
}

float lamplit(Light light, vec3 position, vec3 normal) {
    bool cone = light.cosOuter > WIDE_SPOT;
    float spread = FACE_SPREAD * (cone ? sqrt(1.0 - light.cosOuter * light.cosOuter) / light.cosOuter : 1.0);
    vec3 away = position - light.position;
    float slant = cone ? length(cross(normal, light.direction)) : 1.0; // which of a cube's faces it is depends on the lift
    away = lift(position, normal, slant, -normalize(away), 2.0 * spread * length(away) / LAMP_TEXELS, light.softness) - light.position;

    vec3 forward = light.direction, size = abs(away);
    float face = 0.0;
    if (!cone) {
        int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        forward = vec3(0.0);
        forward[axis] = away[axis] < 0.0 ? -1.0 : 1.0;
        face = 2.0 * float(axis) + (away[axis] < 0.0 ? 1.0 : 0.0);
    }
    vec3 right = normalize(cross(forward, abs(forward.y) > 0.9 ? vec3(0, 0, 1) : vec3(0, 1, 0)));
    float depth = max(dot(away, forward), LAMP_NEAR), far = light.range + LAMP_NEAR;
    vec2 at = vec2(dot(away, right), dot(away, cross(right, forward))) / (depth * spread);
    float z = far * (depth - LAMP_NEAR) / (depth * (far - LAMP_NEAR));
    return filtered(g_LampShadows, vec3(at * 0.5 + 0.5, z), light.layer + face, light.softness / LAMP_TEXELS);
}

// unshadowed is the part of a light that reaches a surface.
float unshadowed(Light light, vec3 position, vec3 normal) {
    float distant = g_Ortho > 0.5 ? length(position - g_Back * dot(position, g_Back)) : length(position);
    float strength = light.strength * (1.0 - smoothstep(0.8 * light.reach, light.reach, distant));
    if (light.layer < 0.0 || strength <= 0.0) return 1.0;
    float reaching = 1.0;
#ifndef NO_SUN_SHADOWS
    if (light.range == 0.0) reaching = sunlit(light, position, normal);
#endif
#ifndef NO_LAMP_SHADOWS
    if (light.range > 0.0) reaching = lamplit(light, position, normal);
#endif
    return mix(1.0, reaching, strength);
}
