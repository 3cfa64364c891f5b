CREATE TABLE call (
	id INTEGER NOT NULL,
	message_id INTEGER NOT NULL,
	tool VARCHAR NOT NULL,
	args JSON NOT NULL,
	"by" VARCHAR NOT NULL,
	ok BOOLEAN NOT NULL,
	receipt VARCHAR,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id)
);

CREATE TABLE change (
	id INTEGER NOT NULL,
	message_id INTEGER NOT NULL,
	table_name VARCHAR NOT NULL,
	row_id INTEGER NOT NULL,
	"before" JSON NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id)
);

CREATE TABLE "distinct" (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	villain_id INTEGER NOT NULL,
	other_id INTEGER NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(villain_id) REFERENCES villain (id),
	FOREIGN KEY(other_id) REFERENCES villain (id)
);

CREATE TABLE entry (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	session_id INTEGER,
	at VARCHAR NOT NULL,
	kind VARCHAR NOT NULL,
	amount INTEGER NOT NULL,
	currency VARCHAR NOT NULL,
	note VARCHAR,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(session_id) REFERENCES session (id)
);

CREATE TABLE exchange (
	id INTEGER NOT NULL,
	message_id INTEGER NOT NULL,
	backend VARCHAR NOT NULL,
	address VARCHAR NOT NULL,
	model VARCHAR NOT NULL,
	at VARCHAR NOT NULL,
	seconds FLOAT NOT NULL,
	prompt VARCHAR,
	text VARCHAR NOT NULL,
	calls JSON NOT NULL,
	prompt_tokens INTEGER NOT NULL,
	completion_tokens INTEGER NOT NULL,
	cached_tokens INTEGER NOT NULL,
	cost FLOAT,
	failure VARCHAR,
	retry_after FLOAT,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id)
);

CREATE TABLE hand (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	session_id INTEGER,
	at VARCHAR NOT NULL,
	identity VARCHAR,
	all_in_ev INTEGER,
	hero_involved BOOLEAN NOT NULL,
	net INTEGER,
	currency VARCHAR,
	position VARCHAR,
	labels VARCHAR NOT NULL,
	words VARCHAR NOT NULL,
	record VARCHAR NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(session_id) REFERENCES session (id)
);

CREATE VIRTUAL TABLE hand_search USING fts5(labels, words, content=hand, content_rowid=id, detail=column);

CREATE TABLE hand_tag (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	hand_id INTEGER NOT NULL,
	tag VARCHAR NOT NULL,
	cost INTEGER,
	street VARCHAR,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(hand_id) REFERENCES hand (id)
);

CREATE TABLE hand_villain (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	hand_id INTEGER NOT NULL,
	villain_id INTEGER NOT NULL,
	actor VARCHAR NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(hand_id) REFERENCES hand (id),
	FOREIGN KEY(villain_id) REFERENCES villain (id)
);

CREATE TABLE message (
	id INTEGER NOT NULL,
	uid VARCHAR NOT NULL,
	at VARCHAR NOT NULL,
	text VARCHAR NOT NULL,
	type VARCHAR,
	feeling VARCHAR,
	session_id INTEGER,
	villain_id INTEGER,
	inbox BOOLEAN NOT NULL,
	undone_by INTEGER,
	reply VARCHAR NOT NULL,
	turn JSON,
	PRIMARY KEY (id),
	UNIQUE (uid),
	FOREIGN KEY(undone_by) REFERENCES message (id)
);

CREATE TABLE note (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	session_id INTEGER,
	hand_id INTEGER,
	at VARCHAR NOT NULL,
	kind VARCHAR NOT NULL,
	text VARCHAR NOT NULL,
	verdict VARCHAR,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(session_id) REFERENCES session (id),
	FOREIGN KEY(hand_id) REFERENCES hand (id)
);

CREATE TABLE preference (
	id INTEGER NOT NULL,
	"key" VARCHAR NOT NULL,
	value VARCHAR NOT NULL,
	PRIMARY KEY (id),
	UNIQUE ("key")
);

CREATE TABLE question (
	id INTEGER NOT NULL,
	message_id INTEGER NOT NULL,
	text VARCHAR NOT NULL,
	ask JSON NOT NULL,
	answered_by INTEGER,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(answered_by) REFERENCES message (id)
);

CREATE TABLE read (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	villain_id INTEGER NOT NULL,
	session_id INTEGER,
	at VARCHAR NOT NULL,
	note VARCHAR NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(villain_id) REFERENCES villain (id),
	FOREIGN KEY(session_id) REFERENCES session (id)
);

CREATE TABLE seat (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	session_id INTEGER NOT NULL,
	villain_id INTEGER NOT NULL,
	seated BOOLEAN NOT NULL,
	number INTEGER,
	stack INTEGER,
	look VARCHAR,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(session_id) REFERENCES session (id),
	FOREIGN KEY(villain_id) REFERENCES villain (id)
);

CREATE TABLE session (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	start VARCHAR NOT NULL,
	"end" VARCHAR,
	open BOOLEAN NOT NULL,
	venue VARCHAR,
	game VARCHAR NOT NULL,
	stakes VARCHAR,
	small_blind INTEGER,
	big_blind INTEGER,
	currency VARCHAR NOT NULL,
	tournament BOOLEAN NOT NULL,
	origin VARCHAR,
	invested INTEGER,
	stack INTEGER,
	stack_stale BOOLEAN NOT NULL,
	cash_out INTEGER,
	net INTEGER,
	break_seconds INTEGER NOT NULL,
	break_since VARCHAR,
	break_until VARCHAR,
	hero_seat INTEGER,
	gator BOOLEAN NOT NULL,
	stop_loss INTEGER,
	stop_at VARCHAR,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id)
);

CREATE TABLE villain (
	id INTEGER NOT NULL,
	message_id INTEGER,
	undone BOOLEAN NOT NULL,
	uid VARCHAR NOT NULL,
	edited INTEGER NOT NULL,
	name VARCHAR COLLATE "NOCASE",
	descriptor VARCHAR,
	marks VARCHAR,
	style VARCHAR,
	venue VARCHAR,
	last_seen VARCHAR NOT NULL,
	merged_into_id INTEGER,
	PRIMARY KEY (id),
	FOREIGN KEY(message_id) REFERENCES message (id),
	FOREIGN KEY(merged_into_id) REFERENCES villain (id)
);

CREATE INDEX ix_call_message_id ON call (message_id);

CREATE INDEX ix_change_message_id ON change (message_id);

CREATE INDEX ix_distinct_other_id ON "distinct" (other_id);

CREATE INDEX ix_distinct_villain_id ON "distinct" (villain_id);

CREATE INDEX ix_entry_kind ON entry (kind);

CREATE INDEX ix_entry_session_id ON entry (session_id);

CREATE INDEX ix_exchange_address ON exchange (address);

CREATE INDEX ix_exchange_message_id ON exchange (message_id);

CREATE TRIGGER hand_added AFTER INSERT ON hand BEGIN INSERT INTO hand_search (rowid, labels, words) VALUES (new.id, new.labels, new.words); END;

CREATE TRIGGER hand_changed AFTER UPDATE OF labels, words ON hand BEGIN INSERT INTO hand_search (hand_search, rowid, labels, words) VALUES ('delete', old.id, old.labels, old.words); INSERT INTO hand_search (rowid, labels, words) VALUES (new.id, new.labels, new.words); END;

CREATE TRIGGER hand_removed AFTER DELETE ON hand BEGIN INSERT INTO hand_search (hand_search, rowid, labels, words) VALUES ('delete', old.id, old.labels, old.words); END;

CREATE INDEX ix_hand_all_in_ev ON hand (all_in_ev) WHERE all_in_ev IS NOT NULL;

CREATE INDEX ix_hand_at ON hand (at);

CREATE UNIQUE INDEX ix_hand_identity ON hand (identity);

CREATE INDEX ix_hand_net ON hand (net);

CREATE INDEX ix_hand_session_id ON hand (session_id);

CREATE INDEX ix_hand_tag_hand_id ON hand_tag (hand_id);

CREATE INDEX ix_hand_tag_tag ON hand_tag (tag);

CREATE INDEX ix_hand_villain_hand_id ON hand_villain (hand_id);

CREATE INDEX ix_hand_villain_villain_id ON hand_villain (villain_id);

CREATE INDEX ix_message_inbox ON message (inbox);

CREATE INDEX ix_message_session_id ON message (session_id);

CREATE INDEX ix_note_kind ON note (kind);

CREATE INDEX ix_note_session_id ON note (session_id);

CREATE INDEX ix_question_message_id ON question (message_id);

CREATE INDEX ix_read_session_id ON read (session_id);

CREATE INDEX ix_read_villain_id ON read (villain_id);

CREATE INDEX ix_seat_session_id ON seat (session_id);

CREATE INDEX ix_seat_villain_id ON seat (villain_id);

CREATE INDEX ix_session_open ON session (open);

CREATE INDEX ix_session_start ON session (start);

CREATE INDEX ix_villain_last_seen ON villain (last_seen);

CREATE INDEX ix_villain_marks ON villain (marks);

CREATE INDEX ix_villain_merged_into_id ON villain (merged_into_id);

CREATE INDEX ix_villain_name ON villain (name);
