/** Paths with the roles that their projects would give them. */
import { words } from '../../core/facts/languages/table.ts'

export const PATHS_BY_ROLE = {
  product: words(`
    app/test/page.tsx app/docs/page.tsx app/examples/[id]/page.tsx src/app/api/test/route.ts app/(shop)/demo/page.tsx
    app/test/Form.tsx app/migrations/[id]/page.tsx pages/test.tsx pages/api/test.ts pages/api/test/run.ts
    src/routes/test/+page.svelte pages/docs/index.vue src/commands/test.ts src/commands/test/index.ts
    src/tools/search.ts agent/tools/search.py tools/web_tool.py tools/dashboard.go src/templates/render.ts
    src/scripts/content.ts scripts/background.js extension/scripts/inject.js public/scripts/menu.js shop/scripts/cli.py
    skills/fill-forms/scripts/fill.py bin/cli.js cmd/shop/main.go cmd/test/main.go doc/man_docs.go mock/mock.go
    src/ab-test.ts utils/speed-test.js src/openapi-spec.ts src/app/app.config.ts src/config/database.config.ts auth.config.ts
    src/components/examples/Card.tsx src/features/tests/list.ts app/.server/db.ts .internal/base.js packages/test-runner/src/run.ts
    services/docs/index.ts packages/google-docs/src/index.ts src/build.ts src/samples/player.ts
    django/db/migrations/executor.py django/db/migrations/__init__.py alembic/runtime/migration.py src/db/migrations/runner.ts
    src/click/testing.py numpy/testing/utils.py sdk_core/testing/test_llm.py shop/management/commands/test.py
    lab/models/blood_test.py samples/models.py shop/setup.py latest/contest.py shop/versions/v1.py
    src/main/java/lab/BloodTest.java src/main/java/com/example/App.java core/src/main/java/org/junit/test/TestCase.java
    src/com/example/demo/App.java Lab/Models/BloodTest.cs Assets/Scripts/Player.cs scripts/Player.cs Shop/Tools/Search.cs
    app/models/blood_test.rb lib/shop/test_case.rb lib/rails/generators/migration.rb config.ru
    app/Models/BloodTest.php src/OpenApi/Spec.php templates/shop/list.php
    src/build.rs src/bin/shop.rs src/commands/test.rs src/contest.c include/shop/latest.hpp`),
  test: words(`
    tests/helpers.py shop/tests.py shop/api/test_views.py app/api/tests/helpers.py shop/cart_test.py conftest.py testing/helpers.py
    tests/fixtures/app.py tests/migrations/0001_initial.py features/steps/cart.py
    src/cart.test.ts app/cart/page.spec.tsx src/cart.test-utils.ts src/addDays/test.ts src/cart_test.ts test.js smoke-test.js
    src/__tests__/cart.ts app/__mocks__/page.tsx src/test-utils/render.tsx src/mocks/handlers.ts src/setupTests.ts jest.setup.js
    cypress/support/e2e.js apps/shop-e2e/src/app.ts packages/integration-tests/src/run.ts examples/shop/cart.test.ts
    src/Cart.test.svelte tests/unit/Cart.vue cart_test.go internal/cart/testdata/a.go internal/testutil/db.go store/mock_store.go
    tests/cart.rs src/tests.rs src/iter/test.rs src/api/tests.rs src/cart_tests.rs src/test_utils.rs src/tests/mod.rs fuzz/fuzz_targets/a.rs
    src/test/java/lab/Helper.java app/src/androidTest/java/A.java src/testFixtures/java/A.java src/it/java/A.java
    src/Shop.Tests/Cart.cs Shop.UnitTests/Cart.cs ShopTests/Cart.cs src/cart_test.cc src/test_cart.c unittests/Cart.cpp
    spec/support/login.rb activeshop/spec/spec_helper.rb test/models/cart_test.rb tests/Unit/CartTest.php
    src/Shop/Tests/Fake.php database/factories/UserFactory.php`),
  tooling: words(`
    scripts/release.py backend/scripts/seed.py packages/core/scripts/build.js script/bump.rb tools/release.py tools/tools.go
    tools/gen/main.go hack/update.go magefile.go .github/scripts/label.js .storybook/main.ts ci/check.py build/release.js
    setup.py noxfile.py manage.py benchmarks/parse.py packages/core/bench/parse.js src/parse.bench.ts
    vite.config.ts apps/web/next.config.mjs web/admin/webpack.prod.config.js svelte.config.js .eslintrc.cjs gulpfile.js knexfile.ts
    prisma/seed.ts db/seeds.rb database/seeders/UserSeeder.php Rakefile Gemfile shop.gemspec lib/tasks/import.rake
    build.rs shop-sys/build.rs benches/parse.rs xtask/src/main.rs buildSrc/src/main/java/Plugin.java src/jmh/java/Parse.java
    src/Shop.Benchmarks/Parse.cs flow-typed/shop.js build.cake cmake/probe.c SConstruct`),
  example: words(`
    examples/basic.py example/urls.py packages/core/examples/basic.ts _examples/basic/main.go crates/grep/examples/simple.rs
    samples/src/main/java/App.java samples/Shop/Program.cs shop-examples/src/main/java/App.java demo/main.c example.php
    playground/vue/App.vue examples/shop/vite.config.ts examples/shop/migrations/0001_initial.py
    docs/conf.py docs/.vitepress/config.ts apps/docs/app/page.tsx docs_src/first/app.py
    templates/react/src/App.tsx packages/create-shop/template-vue/main.js fixtures/broken.js src/__fixtures__/a.ts
    src/Button.stories.tsx src/Button.stories.svelte`),
  migration: words(`
    alembic/versions/3f2a9c1b7d4e_add_users.py alembic/env.py app/db/migrations/versions/add_users.py migrations/env.py
    shop/migrations/0001_initial.py shop/migrations/__init__.py db/migrate/20240131120000_create_users.rb db/schema.rb
    migrations/20240131_users.js migrations/users.js src/db/migrations/001-initial.ts prisma/migrations/20240131_users/data.ts
    src/migration/1706702400000-Users.ts src/migrations/CreateUsers.ts src/migrations/Migration20240131.ts
    database/migrations/2024_01_31_000000_create_users_table.php migrations/Version20240131120000.php
    src/main/java/db/migration/V2__Add_users.java src/Shop/Data/Migrations/20240131120000_Initial.cs
    Shop/Migrations/ShopContextModelSnapshot.cs migration/src/m20240131_000001_users.rs internal/db/migrations/00002_users.go`),
}

/** Each with its first line. */
export const SCRIPTS = [
  ['bin/deploy', '#!/usr/bin/env python3'],
  ['bin/serve', '#!/usr/bin/env node'],
  ['bin/rails', '#!/usr/bin/env ruby'],
  ['scripts/release', '#!/usr/bin/env -S deno run'],
  ['dist/cli', '#!/usr/bin/env node'],
  ['vendor/tool', '#!/usr/bin/python'],
  ['shop.module', '<?php'],
  ...words('start.pyw APP.TSX Rakefile blink.ino view.phtml').map((path) => [path, '']),
]
