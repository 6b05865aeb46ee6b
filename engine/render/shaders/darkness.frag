// The factor by which a 2D picture is darkened.
uniform sampler2D u_Lights;
uniform vec2 u_Corner; // of the picture in its target
uniform vec3 u_Dark;

out vec4 out_Color;

void main() { out_Color = vec4(mix(u_Dark, vec3(1.0), texelFetch(u_Lights, ivec2(gl_FragCoord.xy - u_Corner), 0).rgb), 1.0); }
