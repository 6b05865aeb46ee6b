// Rings of light that climb a surface, and a glow round its rim.

#include <surface>

in vec3 v_Position;
in vec3 v_Normal;
in vec4 v_Color;

uniform vec3 u_GlowColor = vec3(0.35, 0.9, 1.0);
uniform float u_Rings = 6.0; // to a metre
uniform float u_Speed = 0.8; // rings a second

void main() {
    Surface s = newSurface(v_Position, v_Normal);
    float height = v_Position.y + g_Origin.y;
    float ring = smoothstep(0.5, 0.9, sin(6.2832 * (height * u_Rings - g_Time * u_Speed)));
    float rim = 1.0 - abs(dot(s.normal, toViewer(s.position)));
    s.albedo = v_Color.rgb;
    s.alpha = v_Color.a;
    s.roughness = 0.35;
    s.emission = toLinear(u_GlowColor) * (0.8 * ring + rim * rim);
    writeSurface(s);
}
