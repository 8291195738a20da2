package models

// errorLibraries build and examine errors.
var errorLibraries = []library{
	{packages: "github.com/pkg/errors", functions: []row{
		{"New", NewText, 0},
		{"Errorf", FormatText, 0},
		{"Wrap Wrapf WithMessage WithMessagef WithStack", Annotate, 0},
		{"Unwrap Cause", Unwrap, 0},
		{"Is", Is, 0},
		{"As", As, 0},
	}},
	{packages: "golang.org/x/xerrors", functions: []row{
		{"New", NewText, 0},
		{"Errorf", FormatWrapping, TakesFormat | WrapsOne},
		{"Opaque", NoRole, DropsCauses},
		{"Unwrap", Unwrap, 0},
		{"Is", Is, 0},
		{"As", As, 0},
	}},
	{packages: "google.golang.org/grpc/status", functions: []row{{"*", NoRole, DropsCauses}}},
	{
		packages:  "golang.org/x/sync/errgroup",
		functions: []row{{"Group.Go Group.TryGo", StartTask, 0}, {"WithContext", NoRole, MakesGroup}},
		types:     map[string]TypeRole{"Group": TaskGroup},
	},
	{
		packages:  "github.com/stretchr/testify/assert github.com/stretchr/testify/require",
		functions: []row{{"Error Errorf NoError* Nil* NotNil* *.Error *.Errorf *.NoError* *.Nil* *.NotNil*", NoRole, TestsNil}},
	},
}

// valueLibraries make and check values.
var valueLibraries = []library{
	// These read their settings, and keep the context for the requests that come later.
	{packages: "golang.org/x/oauth2/google", functions: []row{{"FindDefaultCredentials* CredentialsFromJSON* DefaultClient DefaultTokenSource", NoRole, KeepsContext}}},
	{packages: "google.golang.org/genai", functions: []row{{"NewClient", NoRole, KeepsContext}}},
	{packages: "github.com/jackc/pgx/v5/pgxpool", functions: []row{{"New NewWithConfig", NoRole, KeepsContext}}},
	{
		// Its error type has no Unwrap, so a cancellation does not come back as one.
		packages: `github.com/weaviate/weaviate-go-client/v5/weaviate/schema github.com/weaviate/weaviate-go-client/v5/weaviate/graphql
			github.com/weaviate/weaviate-go-client/v5/weaviate/batch github.com/weaviate/weaviate-go-client/v5/weaviate/data`,
		functions: []row{{"*.Do", NoRole, KeepsContext}},
	},
	{
		// A name-based UUID is left out: it is the same for the same name.
		packages: `github.com/google/uuid github.com/gofrs/uuid github.com/gofrs/uuid/v5 github.com/oklog/ulid/v2 github.com/rs/xid
			github.com/segmentio/ksuid github.com/matoous/go-nanoid/v2`,
		functions: []row{{"New NewString NewRandom NewUUID NewV[1467] Make MustNew Generate", GenerateValue, 0}},
	},
	{packages: "github.com/go-playground/validator/v10", functions: []row{{"Validate.Struct* Validate.Var*", NoRole, PureInArguments | Parses}}},
}
