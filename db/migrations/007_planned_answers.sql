-- A plan's answers to a charge take the form of every other standing order.
UPDATE seats SET plan = json_set(
    json_remove(plan, '$.reactions'),
    '$.standing',
    json((
        SELECT json_group_object(
            CASE answers.key WHEN 'all' THEN seats.side ELSE answers.key END || ' charged',
            coalesce((SELECT group_concat(value, ' or ') FROM json_each(answers.value)), 'ask')
        )
        FROM json_each(seats.plan, '$.reactions') AS answers
    ))
)
WHERE json_valid(plan);
