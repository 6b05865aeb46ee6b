// A light shader. Choose it as a Light's shader, and look at it in lit mode.
// Each uniform shows in the inspector. Save this file, and the editor follows.

#include <light>

uniform float u_Bands = 3.0;

void main() {
    Light light = readLight();
    Surface s = readSurface();
    float facing = max(dot(s.normal, towardLight(light, s.position)), 0.0);
    float amount = facing * falloff(light, s.position) * unshadowed(light, s.position, s.normal);
    writeLight(s, s.albedo * light.color * round(amount * u_Bands) / max(u_Bands, 1.0));
}
