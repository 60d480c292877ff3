uniform vec3 eye, haze_color, object, ball_center;
uniform float amount, wiggle, reach, sheen, ball_radius;
in vec3 position, normal, color;
in vec2 texCoord;
in vec3 root, rest, tint;
in float scale;
in vec2 jitter;
out vec3 shade;
out vec2 uv;

vec2 full_tilt(vec2 offset)
{
    float level = length(offset);
    vec2 bearing = level > 1e-18 ? offset / level : vec2(0.0, 1.0);
    vec2 s = sin(jitter * wiggle), c = cos(jitter * wiggle);
    return amount * vec2(s.x * bearing.x - c.x * bearing.y, c.y * bearing.x + s.y * bearing.y);
}

vec3 orient(vec3 a, vec2 tilt)
{
    float s = sin(rest.z), c = cos(rest.z);
    return rotate(vec3(tilt, 0.0), vec3(a.x * c - a.y * s, a.x * s + a.y * c, a.z));
}

float sunshine_at(vec3 point)
{
    vec3 to_ball = ball_center - point;
    float along = max(dot(to_ball, sun), 0.0);
    float miss = dot(to_ball, to_ball) - along * along;
    return clamp(miss * 1.25 / (ball_radius * ball_radius) - 0.7, 0.0, 1.0);
}

void main()
{
    vec3 offset = object - root;
    float nearness = length(offset) < reach ? 1.0 - length(offset) / reach : 0.0;
    float ease = nearness * nearness;
    vec2 tilt = mix(rest.xy, full_tilt(offset.xy), ease);
    vec3 point = root + orient(position * scale, tilt);
    gl_Position = modelViewProjection * vec4(point, 1.0);

    vec3 pale = mix(color * tint, vec3(0.96, 1.0, 0.56), ease * sheen);
    vec3 lit = pale * daylight_on(orient(normal, tilt), sunshine_at(point));
    float square = dot(point - eye, point - eye);
    shade = mix(lit, haze_color, square / (square + 22000.0));
    uv = texCoord;
}
