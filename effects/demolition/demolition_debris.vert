uniform float time;
uniform vec3 eye;
in vec3 position, normal, color;
in vec2 texCoord;
in vec3 center, velocity, spin, tint;
in float gravity;
out vec3 shade, ray;
out vec2 uv;

void main()
{
    vec3 point = center + velocity * time + rotate(spin * time, position);
    point.y -= 0.5 * gravity * time * time;
    gl_Position = modelViewProjection * vec4(point, 1.0);
    shade = color * tint * daylight_on(rotate(spin * time, normal), 1.0);
    uv = texCoord;
    ray = point - eye;
}
