import pytest

from univocal.cli.hooks import audit

PAGE = "# API\n\n- `GET /api/boats`\n- `GET /api/boats/42`\n- `POST /api/boats`\n"
SERVERS = {
    "express": {
        "src/app.js": "app.use('/api/boats', boats)\napp.get('/api/tides', tides)\n",
        "src/boats.js": "router.get('/', a)\nrouter.post('/', b)\nrouter.get('/:id', c)\n",
    },
    "nest": {
        "src/main.ts": "app.setGlobalPrefix('api')\n",
        "src/boats.ts": "@Controller('boats')\nclass B {\n@Get()\na\n@Post()\nb\n@Get(':id')\nc}\n",
    },
    "next": {
        "app/api/boats/route.ts": "export function GET() {}\nexport function POST() {}\n",
        "app/api/(fleet)/boats/[id]/route.ts": "export const GET = show\n",
    },
    "fastapi": {
        "main.py": 'app.include_router(router, prefix="/api")\n',
        "boats.py": 'router = APIRouter(prefix="/boats")\n@router.get("")\ndef a(): ...\n'
        '@router.post("/")\ndef b(): ...\n@router.get("/{id}")\ndef c(): ...\n',
    },
    "flask": {
        "app.py": '@app.route("/api/boats", methods=["GET", "POST"])\ndef a(): ...\n'
        '@app.route("/api/boats/<int:id>")\ndef b(): ...\n'
    },
    "gin": {
        "main.go": 'api := r.Group("/api")\napi.GET("/boats", a)\napi.POST("/boats", b)\n'
        'api.GET("/boats/:id", c)\n'
    },
    "net/http": {
        "main.go": 'm.HandleFunc("GET /api/boats", a)\nm.HandleFunc("POST /api/boats", b)\n'
        'm.HandleFunc("GET /api/boats/{id}", c)\n'
    },
    "axum": {
        "src/main.rs": 'let b = Router::new().route("/boats", get(a).post(b))\n'
        '.route("/boats/{id}", get(c));\nRouter::new().nest("/api", b)\n'
    },
    "actix": {
        "src/main.rs": 'web::scope("/api");\n#[get("/boats")]\nfn a() {}\n#[post("/boats")]\n'
        'fn b() {}\n#[get("/boats/{id}")]\nfn c() {}\n'
    },
    "openapi": {
        "openapi.yaml": "openapi: 3.1.0\nservers:\n  - url: /api\npaths:\n"
        "  /boats: {get: {}, post: {}}\n  /boats/{id}: {get: {}}\n"
    },
}


def about_routes(repo):
    findings = repo.findings("audit", "--no-report")
    return sorted(f["message"] for f in findings if f["data"].get("kind") == "route")


@pytest.mark.parametrize("server", SERVERS)
def test_a_missing_path_and_a_wrong_method_are_told_from_served_routes(repo, server):
    repo.commit({**SERVERS[server], "README.md": PAGE + "- `GET /api/crews`\n- PUT /api/boats/7\n"})
    method, path = about_routes(repo)
    assert method.startswith("/api/boats/7 is PUT here, but GET in ")
    assert path == "there is no route /api/crews"


def test_django_routes_take_the_prefix_of_their_include(repo):
    urls = 'urlpatterns = [path("boats/", a), path("boats/<int:pk>/", b)]\n'
    root = 'urlpatterns = [path("api/", include("fleet.urls"))]\n'
    repo.commit({"fleet/urls.py": urls, "urls.py": root, "README.md": PAGE + "- GET /api/crews\n"})
    assert about_routes(repo) == ["there is no route /api/crews"]


def test_a_near_miss_in_a_curl_command_names_the_route(repo):
    page = "# Run\n\n```sh\ncurl http://localhost:8080/ready\n```\n"
    repo.commit({"main.go": 'm.Handle("GET /readyz", h)\n', "README.md": page})
    [finding] = repo.findings("audit", "--no-report")
    assert finding["data"]["nearest"] == "/readyz"


@pytest.mark.parametrize(
    "page",
    [
        "GET /api/boats, GET /v2/charges, POST /v2/refunds and GET /v2/payouts",
        PAGE + "\n```sh\ncurl localhost:9090/x http://localhost:9090/targets\n```",
        PAGE + "- `GET /openapi.json`\n- `GET /docs`\n- `GET /api/your-route`",
        PAGE + "\n`GET /api/crews` was removed.",
    ],
)
def test_look_alikes_are_left_alone(repo, page):
    repo.commit({**SERVERS["gin"], "README.md": page + "\n"})
    assert about_routes(repo) == []


def test_a_route_that_may_be_made_from_a_name_is_left_alone(repo):
    files = {
        "views.py": "def crew_list(request): ...\n",
        "README.md": PAGE + "- GET /api/crew-list\n",
    }
    repo.commit(SERVERS["flask"] | files)
    assert about_routes(repo) == []


def test_an_unparsable_contract_gives_a_notice_and_no_findings(repo):
    broken = {"openapi.yaml": "openapi: 3.1.0\npaths: [\n"}
    repo.commit({**SERVERS["gin"], **broken, "README.md": PAGE + "- GET /api/crews\n"})
    assert about_routes(repo) == []
    assert "not valid YAML" in str(repo.json("audit", "--no-report"))


def test_a_commit_of_code_alone_hears_of_the_page(repo):
    repo.commit({**SERVERS["gin"], "README.md": PAGE})
    repo.stage({"main.go": SERVERS["gin"]["main.go"].replace("POST", "PUT")})
    assert "is POST here, but GET or PUT in main.go" in repo.run("main.go", entry=audit).out
